"""A volley of 100 hits from two weapon types on 50 models, every hit placed by hand."""

import re
from html import unescape

from campaign.miniatures.battles import begin
from campaign.miniatures.game import GAMES, Army
from campaign.play.gate import writing
from campaign.play.viewer import Viewer
from rules.allocation.units import Troops, Unit, Weapon
from tests.benchmarks import firefight

EARLY, LATE, ORDERS, DICE = (
    f"volley: {step}"
    for step in ("an early placement", "a late placement", "standing orders", "the last roll")
)
TARGETS = dict.fromkeys((EARLY, LATE, ORDERS, DICE), 5)
PLACED, PLACED_A_ROUND = 96, 8

GUNNERS = Unit(
    "Gunners",
    8,
    tuple(Troops("Gunner", 4, 3, count=50, weapon=name) for name in ("Rifle", "Carbine")),
    (Weapon("Rifle", 4), Weapon("Carbine", 3)),
)
HORDE = Unit("Horde", 7, (Troops("Raider", 2, 4, count=50, save=5),))


def set_the_table(gm, player):
    _, pc, _ = firefight.set_the_table(gm, player)
    viewer = Viewer(pc.campaign.memberships.get(user=gm))
    with writing(viewer, "A battle") as gate:
        battle = begin(gate, GAMES["allocation"], "A battle", (Army("Us", [GUNNERS]), Army("Them", [HORDE])))
    return {"screen": battle.get_absolute_url(), "placed": 0}


def play(laptop, phone, table, dice):
    """A round is a few placements. The volley is cancelled at its end, so the horde stays whole."""
    screen = table["screen"]
    if not table["placed"]:
        laptop.post(screen + "shoot/u1/u2/", roll="own")
    laptop.get(screen)
    if not table["placed"]:
        laptop.answer(count=50)
        laptop.answer(count=50)
    for placed in range(table["placed"], table["placed"] + PLACED_A_ROUND):
        offered = re.findall(rf'value="({("Rifle", "Carbine")[placed % 2]}:\w+)"', laptop.page)
        laptop.answer(option=unescape(dice.choice(offered)), timed={0: EARLY, 5: LATE}.get(placed // 16, ""))
    table["placed"] = (placed + 1) % PLACED
    if not table["placed"]:
        laptop.answer(option="orders.open")
        laptop.answer(option="orders.cover", timed=ORDERS)
        laptop.answer(roll="on")
        laptop.answer(roll="on", timed=DICE)
        laptop.post(laptop.find(r'hx-post="([^"]+cancel/)"'))
