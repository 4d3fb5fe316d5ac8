"""Four exact questions, beside icepool. Each timing is a fresh process, so that no cache is warm.

The target is for the calculation. "With reading" adds checking the case, which icepool's side does not do.
Run as a module with a side and a question, this makes one timing.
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
ENDS = ("pursuer", "quarry")


def report():
    print(f"{'odds':26}{'ms':>8}{'icepool':>9}{'times faster':>14}{'with reading':>14}{'target':>8}")
    for name in QUESTIONS:
        tries = [[in_a_fresh_process(side, name) for side in SIDES] for _ in range(TRIES)]
        for ours, theirs in tries:
            if not agree(ours["chances"], theirs["chances"]):
                sys.exit(f"Fateburn and icepool differ on {name}:\n{ours}\n{theirs}")
        alone, whole = (median(ours[key] for ours, _ in tries) for key in ("ms", "with_reading"))
        rival = median(theirs["ms"] for _, theirs in tries)
        ratios = f"{rival / alone:>14.1f}{rival / whole:>14.1f}{TIMES_FASTER:>8}"
        print(f"{name:26}{alone:>8.2f}{rival:>9.2f}{ratios}{'  under' * (rival / alone < TIMES_FASTER)}")


def agree(one, other):
    return all(math.isclose(one.get(key, 0), other.get(key, 0), abs_tol=1e-9) for key in one | other)


def in_a_fresh_process(side, name):
    return json.loads(subprocess.check_output([sys.executable, "-m", "tests.benchmarks.odds", side, name]))


def fateburn(case):
    from random import Random

    from rules.cases.odds import odds_of
    from rules.odds.sampling import Sampler

    sampler = Sampler(Random(0).random)
    took, result = timed(lambda: odds_of(case, sampler, time.perf_counter))
    assert result.get("exact"), result
    chances = {end: result[end] for end in ENDS} if case["procedure"] == "chase" else result["distribution"]
    return {"ms": result["elapsed_ms"], "with_reading": took, "chances": chances}


def icepool(case):
    from tests.rules.odds.icepool_attack import attack
    from tests.rules.odds.icepool_chase import icepool_chase
    from tests.rules.odds.icepool_volley import volley_casualties

    model = {"attack": attack, "chase": icepool_chase, "volley": volley_casualties}[case["procedure"]]
    took, result = timed(lambda: model(case["setup"]))
    chances = dict(zip(ENDS, result, strict=True)) if case["procedure"] == "chase" else result
    return {"ms": took, "chances": chances}


def timed(work):
    began = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - began), result


SIDES = {"fateburn": fateburn, "icepool": icepool}

if __name__ == "__main__":
    print(json.dumps(SIDES[sys.argv[1]](QUESTIONS[sys.argv[2]][0])))
