"""Prints a forecast's fights a second of CPU time. Run from the top of a checkout: today's, or 0.1.0's."""

import os
import sys
import time
from pathlib import Path
from random import Random

import django

FIGHTS, TRIES = 200, 2
ENEMIES = {"Gunhand": 10, "Foreman Krell": 1, "Gantry marksman": 1}


def five_against_twelve():
    from campaign.library.starter import adversaries
    from campaign.website.demo import PARTY
    from rules.d100.forecast.scene import Place, Scene
    from rules.d100.house_rules import PRESETS
    from rules.d100.ruleset import Ruleset

    squads = [[pc] for pc in (*PARTY, PARTY[0])] + [[adversaries()[name]] * n for name, n in ENEMIES.items()]
    squads = [[who.but(id=f"{at}{n:02}") for n, who in enumerate(each)] for at, each in enumerate(squads, 1)]
    places = tuple(Place(tuple(who.id for who in squad)) for squad in squads)
    cast = tuple(who for squad in squads for who in squad)
    return Scene(Ruleset.of("dh2", PRESETS["everything"].switches), cast, places)


def fights_a_second(scene, seed):
    from rules.d100.forecast.bout import Bout, play_round
    from rules.d100.forecast.tactics import Tactics

    began, tactics, luck = time.process_time(), Tactics(scene), Random(seed).random
    for _ in range(FIGHTS):
        bout = Bout()
        while not bout.verdict:
            bout = play_round(tactics, bout, luck)
    return FIGHTS / (time.process_time() - began)


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
    django.setup()
    print(max(fights_a_second(five_against_twelve(), seed) for seed in range(TRIES)))
