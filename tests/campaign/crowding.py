"""Grow a campaign to a given size, behind the site's back."""

from django.utils import timezone

from campaign.characters.models import Character
from campaign.characters.roster import adversaries
from campaign.encounters.firefight import muster
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.turn_wizards import set_initiative
from campaign.play.gate import writing
from campaign.play.models import Action
from campaign.play.viewer import Viewer
from rules.record import to_data
from rules.story import Line

SQUAD, LINES_AN_ENTRY = 10, 5


def crowd(fight, *, combatants, lines, npcs):
    """Newcomers arrive in squads, low in the order. The log's new lines are all this fight's."""
    campaign = fight.campaign
    fight.refresh_from_db()
    campaign.refresh_from_db()
    troop = adversaries(campaign).filter(kind="troop").first().profile
    extras = range(adversaries(campaign).count(), npcs)
    Character.objects.bulk_create(
        Character.of(troop.but(name=f"Extra {n}"), campaign=campaign) for n in extras
    )

    story = to_data([Line("The gunhand fires, and the shot goes wide.")] * LINES_AN_ENTRY)
    entry = {"campaign": campaign, "encounter": fight, "title": "A shot", "status": "done", "lines": story}
    numbers = range(campaign.sequence + 1, campaign.sequence + 1 + lines // LINES_AN_ENTRY)
    Action.objects.bulk_create(Action(number=number, ended=timezone.now(), **entry) for number in numbers)
    campaign.sequence = numbers[-1]
    campaign.save(update_fields=["sequence"])

    with writing(Viewer(campaign.memberships.get(role="gm")), "A crowd arrives") as gate:
        for present in range(len(Fight(fight).combatants), combatants, SQUAD):
            muster.add_npcs(gate, fight, troop, min(SQUAD, combatants - present), grouped=True)
        unplaced = (key for key, slot in Fight(fight).slots.items() if slot.initiative is None)
        set_initiative(gate, Fight(fight), {key: 1 + number % 7 for number, key in enumerate(unplaced)})
