"""The firefight in a usual campaign and in one ten times the size, turn and turn about."""

import random

from django.urls import reverse

from campaign.characters.models import Character
from tests.benchmarks import firefight
from tests.benchmarks.stopwatch import Device, Stopwatch
from tests.campaign.crowding import crowd

USUAL = {"combatants": 40, "lines": 10_000, "npcs": 200}
TIMES, MOST_GROWTH = 10, 1.5
WARM_UP, ROUNDS = 2, 30
STEPS = ["unchanged poll", *(f"attack: {each}" for each in ("first roll", "Dodge", "damage", "confirm"))]
NEXT_TURN = "next turn"


def measure(server, gm, player):
    tables, dice = [firefight.set_the_table(gm, player) for _ in range(2)], random.Random(40_000)
    for (_, pc, _), times in zip(tables, (1, TIMES), strict=True):
        fight = Character.objects.get(pk=pc.pk).encounter
        crowd(fight, **{name: count * times for name, count in USUAL.items()})
    for rounds in (WARM_UP, ROUNDS):
        usual, large = stopwatches = Stopwatch(), Stopwatch()
        devices = [[Device(server, user, each) for user in (gm, player)] for each in stopwatches]
        for _ in range(rounds):
            for (laptop, phone), table in zip(devices, tables, strict=True):
                firefight.play(laptop, phone, table, dice)
                look_around(laptop, table)
    return [
        (
            f"ten times: {name}",
            large.milliseconds(name),
            large.milliseconds(name) / usual.milliseconds(name),
            MOST_GROWTH if name in (*STEPS, NEXT_TURN) else None,
        )
        for name in large.times
    ]


def look_around(laptop, table):
    screen, pc, (mook, *_) = table
    laptop.get(screen)
    laptop.post(screen + "next/", NEXT_TURN, turn=laptop.find(r'name="turn" value="([^"]+)"'))
    laptop.get(screen)
    laptop.post(laptop.find(r'id="undo" hx-post="([^"]+)"'))
    laptop.get(screen)
    poll = f"{screen}?seen=" + laptop.find(r'data-seen="(\d+)"')
    assert laptop.get(poll) == 204
    pages = {
        "attack form": f"{screen}attack/{mook.pk}/",
        "adding combatants": screen + "add/",
        "log": reverse("play:actions", args=[pc.campaign_id]),
        "bestiary": reverse("library:bestiary", args=[pc.campaign_id]),
        "campaign's home": reverse("website:campaign", args=[pc.campaign_id]),
    }
    for name, page in pages.items():
        laptop.get(page, name, htmx=False)
