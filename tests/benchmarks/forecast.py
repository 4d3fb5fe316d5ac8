"""A forecast of 5 PCs against 12 NPCs, and what it costs the rest of the table while it runs."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from threading import Event

from django.urls import reverse

from campaign.characters.models import Character
from campaign.encounters.firefight import muster
from campaign.library import starter
from campaign.play.gate import writing
from campaign.play.viewer import Viewer
from tests.benchmarks import firefight
from tests.benchmarks.stopwatch import Device, Stopwatch

FIGHTS, TRIES, SCENES = 200, 3, 10
BETWEEN_BATCHES = 0.03  # as the page waits
BETWEEN_TAPS = 0.01  # so that the forecast is at work again when a request arrives
MOST_SECONDS, MOST_SLOWING = 1, 2
WATCHED = {"unchanged poll": "a poll", "attack: Dodge": "a step"}


def measure(server, gm, player):
    table = firefight.set_the_table(gm, player)
    page, laptop = prepare(gm, table[1]), Device(server, gm, Stopwatch())
    first, whole = map(median, zip(*(seconds(laptop, page, seed) for seed in range(TRIES)), strict=True))

    quiet, busy = Stopwatch(), Stopwatch()
    for _ in range(TRIES):
        play(server, gm, player, table, quiet)
        with ThreadPoolExecutor(1) as beside:
            enough = Event()
            running = beside.submit(follow, laptop, f"{page}&fights=5000", enough)
            try:
                play(server, gm, player, table, busy)
                assert not running.done(), "The forecast ended before the table did."
            finally:
                enough.set()
            running.result()
    during = {name: busy.milliseconds(each) for each, name in WATCHED.items()}
    return [
        ("forecast: fights a second", 1000 * whole / FIGHTS, FIGHTS / whole, None),
        ("forecast: first figures, seconds", 1000 * first, first, MOST_SECONDS),
        *(
            (
                f"forecast: {name}, to without",
                during[name],
                during[name] / quiet.milliseconds(each),
                MOST_SLOWING,
            )
            for each, name in WATCHED.items()
        ),
    ]


def prepare(gm, pc):
    """The demo's party and one more, against a second fight."""
    npcs = starter.adversaries()
    with writing(Viewer(gm.memberships.get(campaign_id=pc.campaign_id)), "A fight to forecast") as gate:
        gate.add(Character.of(pc.profile.but(name="The fifth")))
        fight = muster.prepare(gate, "Five against twelve")
        for name, count in {"Gunhand": 10, "Foreman Krell": 1, "Gantry marksman": 1}.items():
            muster.add_npcs(gate, fight, npcs[name], count, grouped=True)
    party = Character.objects.filter(campaign_id=pc.campaign_id, kind="pc")
    page = reverse("forecast:show", args=[pc.campaign_id, fight.pk])
    return page + "?" + "&".join(f"pcs={each.pk}" for each in party)


def seconds(laptop, page, seed):
    """Until the first chances are on the page, and until the last."""
    began = time.perf_counter()
    laptop.get(f"{page}&fights={FIGHTS}&seed={seed}", htmx=False)
    while "Goes down" not in laptop.page:
        next_batch(laptop)
    first = time.perf_counter() - began
    while "Done." not in laptop.page:
        next_batch(laptop)
    return first, time.perf_counter() - began


def follow(laptop, page, enough):
    laptop.get(page, htmx=False)
    while not enough.is_set() and "Done." not in laptop.page:
        next_batch(laptop)


def next_batch(laptop):
    time.sleep(BETWEEN_BATCHES)
    laptop.post(laptop.find(r'hx-post="([^"]+)"'), work=laptop.find(r'name="work" value="([^"]+)"'))


class Unhurried(Device):
    def _time(self, *request):
        time.sleep(BETWEEN_TAPS)
        return super()._time(*request)


def play(server, gm, player, table, stopwatch):
    laptop, phone = (Unhurried(server, user, stopwatch) for user in (gm, player))
    dice = random.Random()
    for _ in range(SCENES):
        firefight.play(laptop, phone, table, dice)
