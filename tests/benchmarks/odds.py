"""Four exact questions, beside icepool. Each timing is a fresh process, so that no cache is warm.

Run as a module with a side and a question, it makes one timing, from a case's setup to its chances.
"""

import json
import math
import subprocess
import sys
import time
from statistics import median

from tests.rules.odds.four_questions import QUESTIONS

TRIES = 7
TIMES_FASTER = 5


def report():
    print(f"{'odds':26}{'ms':>8}{'icepool':>9}{'times faster':>14}{'target':>8}")
    for name in QUESTIONS:
        tries = [[in_a_fresh_process(side, name) for side in SIDES] for _ in range(TRIES)]
        for (_, our_chances), (_, their_chances) in tries:
            if not agree(our_chances, their_chances):
                sys.exit(f"Fateburn and icepool differ on {name}:\n{our_chances}\n{their_chances}")
        mine, theirs = (median(took for took, _ in side) for side in zip(*tries, strict=True))
        verdict = "  under" if theirs / mine < TIMES_FASTER else ""
        print(f"{name:26}{mine:>8.2f}{theirs:>9.2f}{theirs / mine:>14.1f}{TIMES_FASTER:>8}{verdict}")


def agree(one, other):
    return all(math.isclose(one.get(key, 0), other.get(key, 0), abs_tol=1e-9) for key in one | other)


def in_a_fresh_process(side, name):
    return json.loads(subprocess.check_output([sys.executable, "-m", "tests.benchmarks.odds", side, name]))


def fateburn(case):
    from random import Random

    from rules.cases.odds import odds_of
    from rules.odds.sampling import Sampler

    sampler = Sampler(Random(0).random)
    took, result = timed(lambda: odds_of(case, sampler))
    assert result.get("exact"), result
    if case["procedure"] == "chase":
        return took, {side: result[side] for side in ("pursuer", "quarry")}
    return took, result["distribution"]


def icepool(case):
    from tests.rules.odds.icepool_attack import attack
    from tests.rules.odds.icepool_chase import icepool_chase
    from tests.rules.odds.icepool_volley import volley_casualties

    model = {"attack": attack, "chase": icepool_chase, "volley": volley_casualties}[case["procedure"]]
    took, result = timed(lambda: model(case["setup"]))
    if case["procedure"] == "chase":
        return took, dict(zip(("pursuer", "quarry"), result, strict=True))
    return took, result


def timed(work):
    began = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - began), result


SIDES = {"fateburn": fateburn, "icepool": icepool}

if __name__ == "__main__":
    print(json.dumps(SIDES[sys.argv[1]](QUESTIONS[sys.argv[2]][0])))
