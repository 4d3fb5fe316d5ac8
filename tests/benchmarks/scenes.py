"""The demo's fight grown to 40, made by today's code."""

from django.conf import settings
from django.test import Client

from campaign.accounts.models import User
from campaign.characters.models import Character
from campaign.encounters.firefight import combatants
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.turn_wizards import set_initiative
from campaign.library import starter
from campaign.play.gate import writing
from campaign.play.models import Seat
from campaign.play.viewer import Viewer
from campaign.website.demo import make_demo
from tests.benchmarks.stopwatch import Scene

COMBATANTS = 40
REINFORCEMENTS = {"Levy trooper": 10, "Ash pilgrim": 8, "Slag hound": 4, "Dock bruiser": 4}
SMALLEST_SQUAD = 8


def set_the_table(name):
    """Gives the fight, and the scene as a browser knows it."""
    gm, player = (User.objects.create_user(f"{role} of {name}") for role in ("GM", "Player"))
    fight = make_demo(gm)
    reinforce(fight, gm)
    member = fight.campaign.memberships.create(user=player)
    pc = Character.objects.get(combatant__encounter=fight, name="Ysolde Varn")
    Seat.objects.create(campaign=fight.campaign, key=str(pc.pk), member=member)
    mooks = Character.objects.filter(combatant__encounter=fight, kind="troop").order_by("pk")
    pages = [fight.get_absolute_url(), pc.get_absolute_url()]
    return fight, Scene([signed_in(gm), signed_in(player)], pages, pc.pk, [each.pk for each in mooks[:4]])


def signed_in(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def reinforce(encounter, gm):
    npcs = starter.adversaries()
    with writing(Viewer(encounter.campaign.memberships.get(user=gm)), "Reinforcements") as gate:
        for name, many in REINFORCEMENTS.items():
            combatants.add_npcs(gate, encounter, npcs[name], many, grouped=many >= SMALLEST_SQUAD)
        fight = Fight(encounter)
        set_initiative(gate, fight, {key: 4 for key, slot in fight.slots.items() if slot.initiative is None})
    assert len(fight.combatants) == COMBATANTS
