"""Wizards' steps, and the pages between them, on an idle site. The two releases take turns."""

import re
from html import unescape
from random import Random

from tests.benchmarks.stopwatch import Device, Row, Stopwatch

WARM_UP, ROUNDS = 3, 60
MOST_SLOWING = 2.5
EARLY, LATE, ORDERS, DICE = (
    f"volley: {step}"
    for step in ("an early placement", "a late placement", "standing orders", "the last roll")
)
PLACED, ROUNDS_A_VOLLEY = 96, 12


def measure(release):
    scene = release.scenes[-1]
    with release.then() as old, release.now() as new:
        for rounds in (WARM_UP, ROUNDS):
            then, now = stopwatches = Stopwatch(), Stopwatch()
            for number in range(rounds):
                for server, stopwatch in zip((old, new), stopwatches, strict=True):
                    laptop, phone = (Device(server, each, stopwatch) for each in scene.sessions[:2])
                    for play in (attack, chase) if number % ROUNDS_A_VOLLEY else (attack, chase, volley):
                        play(laptop, phone, scene, Random(f"{rounds} {number}"))
    return [
        Row(each, then.median(each), now.median(each), MOST_SLOWING if ":" in each else None) for each in now
    ]


def attack(laptop, phone, scene, dice):
    """A mook's burst with three helpers, which is undone so that its target lives."""
    laptop.get(scene.attack_page, "the attack form", htmx=False)
    first = {"faces": dice.randint(1, 19), "at": dice.random()}
    laptop.post(scene.attack_page, "attack: first roll", **scene.burst, **first)
    phone.get(scene.pages[1], "a player's page")
    phone.answer("attack: Dodge", option="dodge", faces=dice.randint(60, 99))
    phone.answer(option="no")
    laptop.get(scene.screen, "the GM's screen")
    laptop.answer("attack: damage", faces=" ".join(str(dice.randint(1, 5)) for _ in range(3)))
    laptop.confirm("attack: confirm")
    laptop.get(scene.screen)
    laptop.undo()


def chase(laptop, phone, scene, dice):
    """A round of a chase with no tally, with an aid on one side."""
    phone.get(scene.chase)
    phone.answer("chase: picking an aid", option=dice.choice(["route", "shortcut"]))
    laptop.get(scene.chase)
    laptop.answer("chase: the round's last answer", option="none")


def volley(laptop, phone, scene, dice):
    """100 hits from two weapon types on 50 models. It is cancelled at its end, so the horde stays whole."""
    laptop.post(scene.battle + "shoot/u1/u2/", roll="own")
    laptop.get(scene.battle)
    laptop.answer(count=50)
    laptop.answer(count=50)
    for placed in range(PLACED):
        offered = re.findall(rf'value="({("Rifle", "Carbine")[placed % 2]}:\w+)"', laptop.page)
        laptop.answer({0: EARLY, 5: LATE}.get(placed // 16, ""), option=unescape(dice.choice(offered)))
    laptop.answer(option="orders.open")
    laptop.answer(ORDERS, option="orders.cover")
    laptop.answer(roll="on")
    laptop.answer(DICE, roll="on")
    laptop.post(laptop.find(r'hx-post="([^"]+cancel/)"'))
