"""A mook's burst at a PC, in the demo's fight grown to 40."""

from campaign.characters.models import Character
from campaign.encounters.firefight import muster
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.turn_wizards import set_initiative
from campaign.library import starter
from campaign.play.gate import writing
from campaign.play.models import Seat
from campaign.play.viewer import Viewer
from campaign.website.demo import make_demo

POLL, STEP = 1.5, 4
TARGETS = {
    "unchanged poll": POLL,
    "attack: first roll": STEP,
    "attack: Dodge": STEP,
    "attack: damage": STEP,
    "attack: confirm": STEP,
    "player's page": 4,
    "GM's screen": 8,
    "player's page, whole": None,
    "GM's screen, whole": None,
}
COMBATANTS = 40
REINFORCEMENTS = {"Levy trooper": 10, "Ash pilgrim": 8, "Slag hound": 4, "Dock bruiser": 4}
SMALLEST_SQUAD = 8
SURVIVES = 50  # Wounds: more than any burst deals


def set_the_table(gm, player):
    fight = make_demo(gm)
    reinforce(fight, gm)
    member = fight.campaign.memberships.create(user=player)
    pc = Character.objects.get(encounter=fight, name="Ysolde Varn")
    Seat.objects.create(campaign=fight.campaign, key=str(pc.pk), member=member)
    mooks = Character.objects.filter(encounter=fight, kind="troop").order_by("pk")
    return fight.get_absolute_url(), pc, list(mooks[:4])


def reinforce(encounter, gm):
    npcs = starter.adversaries()
    with writing(Viewer(encounter.campaign.memberships.get(user=gm)), "Reinforcements") as gate:
        for name, many in REINFORCEMENTS.items():
            muster.add_npcs(gate, encounter, npcs[name], many, grouped=many >= SMALLEST_SQUAD)
        fight = Fight(encounter)
        set_initiative(gate, fight, {key: 4 for key, slot in fight.slots.items() if slot.initiative is None})
    assert len(fight.combatants) == COMBATANTS


def play(laptop, phone, table, dice):
    screen, pc, (mook, *helpers) = table
    renew([pc, mook, *helpers])
    polled, whole = (True, "") if dice.randrange(3) else (False, ", whole")

    burst = {"filled": 1, "target": pc.pk, "weapon": "Slug carbine", "mode": "semi"}
    burst |= {"helpers": [each.pk for each in helpers], "faces": dice.randint(1, 19), "at": dice.random()}
    laptop.post(f"{screen}attack/{mook.pk}/", "attack: first roll", **burst)

    phone.get(pc.get_absolute_url(), f"player's page{whole}", htmx=polled)
    seen = phone.find(r'data-seen="(\d+)"')
    asked = phone.page
    assert phone.get(f"{pc.get_absolute_url()}?seen={seen}", "unchanged poll") == 204
    phone.page = asked
    phone.answer(option="dodge", faces=dice.randint(60, 99), timed="attack: Dodge")
    phone.answer(option="no")

    laptop.get(screen, f"GM's screen{whole}", htmx=polled)
    laptop.answer(faces=" ".join(str(dice.randint(1, 5)) for _ in range(3)), timed="attack: damage")
    laptop.confirm("attack: confirm")


def renew(characters):
    """Healed and reloaded, with Wounds that they never had before, so that no page has drawn them yet."""
    for each in characters:
        each.sheet["wounds"] = max(each.sheet["wounds"], SURVIVES) + 1
        each.save(update_fields=["sheet"])
