"""`python3 manage.py benchmark`: each request's cost, as a ratio to a bare signed-in view in the same run."""

import os
import random
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

from tests.benchmarks import odds
from tests.server import Server

SCENES = ["firefight", "chase", "allocation"]
TIME_THEMSELVES = ["load", "forecast", "scale", "importing"]  # the last two leave the server larger
ODDS = "odds"  # needs no server
WARM_UP, ROUNDS = 5, 150
MOST_MEGABYTES = 100


def main():
    known = [*SCENES, *TIME_THEMSELVES, ODDS]
    scenes = sys.argv[1:] or known
    if unknown := set(scenes) - set(known):
        sys.exit(f"There is no scene called “{min(unknown)}”. There are: {', '.join(known)}.")
    if set(scenes) != {ODDS}:
        with tempfile.TemporaryDirectory() as scratch:
            at_a_server(Path(scratch), scenes)
    if ODDS in scenes:
        odds.report()


def at_a_server(folder, scenes):
    ours = {"FATEBURN_DATA": str(folder / "data"), "DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings"}
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(ours)
    server = Server(folder / "data", folder / "server.log", **ours)
    try:
        server.wait_until_ready()
        django.setup()
        print(f"{'':40}{'ms':>7}{'ratio':>8}{'target':>8}")
        for name in filter(scenes.__contains__, SCENES):
            report(measure(server, name))
        report([("resident memory in play, MB", None, server.megabytes, MOST_MEGABYTES)])
        for name in filter(scenes.__contains__, TIME_THEMSELVES):
            report(import_module(f"tests.benchmarks.{name}").measure(server, *people(name)))
    finally:
        server.kill()


def report(rows):
    for name, milliseconds, figure, target in rows:
        took = "" if milliseconds is None else f"{milliseconds:.1f}"
        verdict = "  over" if target and figure > target else ""
        print(f"{name:40}{took:>7}{figure:>8.2f}{target or '':>8}{verdict}", flush=True)


def measure(server, name):
    """A scene is a module with `TARGETS`, `set_the_table` and `play`."""
    from tests.benchmarks.stopwatch import Device, Stopwatch

    scene = import_module(f"tests.benchmarks.{name}")
    users = people(name)
    table, dice = scene.set_the_table(*users), random.Random(40_000)
    for rounds in (WARM_UP, ROUNDS):
        stopwatch = Stopwatch()
        laptop, phone = (Device(server, user, stopwatch) for user in users)
        for _ in range(rounds):
            scene.play(laptop, phone, table, dice)
    return [
        (each, stopwatch.milliseconds(each), stopwatch.ratio(each), most)
        for each, most in scene.TARGETS.items()
    ]


def people(scene):
    from campaign.accounts.models import User

    return [User.objects.create_user(f"{role} of {scene}") for role in ("GM", "Player")]


if __name__ == "__main__":
    main()
