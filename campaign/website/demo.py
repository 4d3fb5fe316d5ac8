"""A campaign with a fight ready to run."""

from django.db import transaction

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Membership, Role
from campaign.characters.models import Character
from campaign.characters.roster import store
from campaign.encounters.firefight import muster
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import Range, pair
from campaign.encounters.firefight.turn_wizards import set_initiative
from campaign.encounters.models import Encounter
from campaign.library import starter
from campaign.library.shelves import add_starter_set
from campaign.play.gate import writing
from campaign.play.models import Action
from campaign.play.viewer import Viewer
from campaign.website.demo_cast import PARTY
from campaign.website.demo_journal import write_journal
from rules.d100.attack.declaration import Band
from rules.d100.house_rules import PRESETS

SLAG_CART = 6  # points of cover
INITIATIVE = (11, 8, 12, 5, 13, 7, 9)  # the party, the squad, the foreman, the marksman


@transaction.atomic
def make_demo(gm: User) -> Encounter:
    campaign = Campaign.objects.create(
        name="The Cinder Tithe", house_rules=sorted(PRESETS["everything"].switches)
    )
    viewer = Viewer(Membership.objects.create(campaign=campaign, user=gm, role=Role.GM))
    with writing(viewer, "The demo") as gate:
        party = [gate.add(Character.of(pc)) for pc in PARTY]
        add_starter_set(gate, viewer)
        npcs = starter.adversaries()
        encounter = muster.prepare(gate, "Cornered at the Slag Gate")
        squad = muster.add_npcs(gate, encounter, npcs["Gunhand"], 8, grouped=True)
        foreman = muster.add_npcs(gate, encounter, npcs["Foreman Krell"], 1)
        marksman = muster.add_npcs(gate, encounter, npcs["Gantry marksman"], 1, hidden=True)
        muster.start(gate, encounter)
        store(gate, (who.but(cover=SLAG_CART) for who in Fight(encounter).combatants.values() if who.is_pc))

        fight = Fight(encounter)
        places = [fight.slot_key(str(each.pk)) for each in (*party, squad[0], *foreman, *marksman)]
        squad_place = fight.slot_key(str(squad[0].pk))
        fight = fight.remember(
            gate, ranges={pair(squad_place, str(pc.pk)): Range(Band.SHORT) for pc in party}
        )
        set_initiative(gate, fight, dict(zip(places, INITIATIVE, strict=True)))
    write_journal(viewer)
    # The scene starts here: a curious tap on Undo must not take the whole demo away.
    Action.objects.filter(campaign=campaign).delete()
    return encounter
