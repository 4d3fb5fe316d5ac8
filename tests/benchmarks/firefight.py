"""A mook's burst at a PC in the demo, played and undone."""

from campaign.characters.models import Character
from campaign.play.models import Seat
from campaign.website.demo import make_demo

POLL, STEP = 1.5, 4
TARGETS = {
    "unchanged poll": POLL,
    "attack: first roll": STEP,
    "attack: Dodge": STEP,
    "attack: damage": STEP,
    "attack: confirm": STEP,
    "player's page": None,
    "GM's screen": None,
}


def set_the_table(gm, player):
    fight = make_demo(gm)
    member = fight.campaign.memberships.create(user=player)
    pc = Character.objects.get(encounter=fight, name="Ysolde Varn")
    Seat.objects.create(campaign=fight.campaign, key=str(pc.pk), member=member)
    mooks = Character.objects.filter(encounter=fight, kind="troop").order_by("pk")
    return fight.get_absolute_url(), pc, [mook.pk for mook in mooks[:4]]


def play(laptop, phone, table, dice):
    screen, pc, (mook, *helpers) = table
    burst = {"filled": 1, "target": pc.pk, "weapon": "Slug carbine", "mode": "semi", "helpers": helpers}
    laptop.post(
        f"{screen}attack/{mook}/", "attack: first roll", faces=dice.randint(1, 19), at=dice.random(), **burst
    )

    phone.get(pc.get_absolute_url(), "player's page")
    phone.answer(option="dodge", faces=dice.randint(60, 99), timed="attack: Dodge")
    phone.answer(option="no")

    laptop.get(screen, "GM's screen")
    laptop.answer(faces=" ".join(str(dice.randint(1, 5)) for _ in range(3)), timed="attack: damage")
    laptop.confirm("attack: confirm")

    laptop.get(screen)
    laptop.post(laptop.find(r'id="undo" hx-post="([^"]+)"'))
    phone.get(pc.get_absolute_url())
    seen = phone.find(r'data-seen="(\d+)"')
    assert phone.get(f"{pc.get_absolute_url()}?seen={seen}", "unchanged poll") == 204
