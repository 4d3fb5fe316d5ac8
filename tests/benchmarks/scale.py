"""A usual campaign and one of ten times the size, turn and turn about."""

from random import Random

from django.urls import reverse

from campaign.characters.models import Character
from tests.benchmarks import scenes, steps
from tests.benchmarks.stopwatch import Device, Row, Stopwatch
from tests.campaign.crowding import age, crowd

LINES, NPCS, EVENINGS = 10_000, 200, 50
TIMES, MOST_GROWTH = 10, 1.5
WARM_UP, ROUNDS = 2, 30
PAGES = {
    "the campaign's home": ("website:campaign", ""),
    "the log": ("play:actions", ""),
    "the bestiary": ("library:bestiary", ""),
    "the chase form": ("chase:create", ""),
    "an action's form": ("actions:search", "first-aid/"),
    "Ask": ("asking:ask", ""),
    "the bin": ("panel:bin", ""),
    "the journal": ("journal:index", ""),
    "searching the journal": ("journal:index", "?q=ferryman"),
}


def measure(server):
    tables = [scenes.set_the_table(size) for size in ("usual", "large")]
    for (fight, scene), times in zip(tables, (1, TIMES), strict=True):
        crowd(fight, combatants=scenes.COMBATANTS, lines=LINES * times, npcs=NPCS * times)
        age(fight, Character.objects.get(pk=scene.pc), range(EVENINGS * times))
    for rounds in (WARM_UP, ROUNDS):
        usual, large = stopwatches = Stopwatch(), Stopwatch()
        for number in range(rounds):
            for (fight, scene), stopwatch in zip(tables, stopwatches, strict=True):
                laptop, phone = (Device(server, each, stopwatch) for each in scene.sessions)
                steps.attack(laptop, phone, scene, Random(f"{rounds} {number}"))
                look_around(laptop, fight.campaign_id, scene, f"Evening {rounds} {number}")
    return [Row(f"ten times: {each}", usual.median(each), large.median(each), MOST_GROWTH) for each in large]


def look_around(laptop, campaign_id, scene, title):
    laptop.get(scene.screen)
    laptop.post(scene.screen + "next/", "next turn", turn=laptop.find(r'name="turn" value="([^"]+)"'))
    laptop.get(scene.screen)
    laptop.undo("undo")
    laptop.get(scene.screen + "add/", "adding combatants", htmx=False)
    laptop.get(scene.pages[1] + "history/", "History", htmx=False)
    for name, (route, rest) in PAGES.items():
        laptop.get(reverse(route, args=[campaign_id]) + rest, name, htmx=False)
    page = {"title": title, "kind": "place", "audience": "gm", "text": "[[Ysolde Varn]] was here."}
    assert laptop.post(reverse("journal:new", args=[campaign_id]), "saving a page", **page) == 302
