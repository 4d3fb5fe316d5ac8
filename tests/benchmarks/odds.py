"""Four exact questions, beside icepool, with no cache warm on either side.

The target is for the calculation in a running process, with every cache emptied before each timing. The
last column is the first call in a new process, which mostly times Python running code for the first time.
Run as a module with a side and a question, this makes one such first call.
"""

import gc
import json
import math
import subprocess
import sys
import time
from functools import lru_cache
from random import Random
from statistics import median

from rules.cases.odds import odds_of
from rules.odds.sampling import Sampler
from tests.rules.odds.four_questions import QUESTIONS
from tests.rules.odds.icepool_attack import attack
from tests.rules.odds.icepool_chase import icepool_chase
from tests.rules.odds.icepool_volley import volley_casualties

TRIES, NEW_PROCESSES = 101, 5
TIMES_FASTER = 5
ENDS = ("pursuer", "quarry")


def report():
    print(f"{'odds':26}{'ms':>8}{'icepool':>9}{'times faster':>14}{'target':>8}{'first call':>12}")
    memo = type(lru_cache(print))
    caches = [each for each in gc.get_objects() if isinstance(each, memo)]

    def with_caches_emptied(side, name):
        for cache in caches:
            cache.cache_clear()
        return answer(side, name)

    for name in QUESTIONS:
        ours, rival = compared(name, with_caches_emptied, TRIES)
        first, rivals_first = compared(name, in_a_new_process, NEW_PROCESSES)
        ratios = f"{rival / ours:>14.1f}{TIMES_FASTER:>8}{rivals_first / first:>12.1f}"
        print(f"{name:26}{ours:>8.2f}{rival:>9.2f}{ratios}{'  under' * (rival / ours < TIMES_FASTER)}")


def compared(name, ask, tries):
    """Each side's median, in milliseconds."""
    answers = [[ask(side, name) for side in SIDES] for _ in range(tries)]
    for (_, ours), (_, theirs) in answers:
        if not all(math.isclose(ours.get(key, 0), theirs.get(key, 0), abs_tol=1e-9) for key in ours | theirs):
            sys.exit(f"Fateburn and icepool differ on {name}:\n{ours}\n{theirs}")
    return [median(took for took, _ in side) for side in zip(*answers, strict=True)]


def in_a_new_process(side, name):
    return json.loads(subprocess.check_output([sys.executable, "-m", "tests.benchmarks.odds", side, name]))


def answer(side, name):
    return SIDES[side](QUESTIONS[name][0])


def fateburn(case):
    result = odds_of(case, Sampler(Random(0).random), time.perf_counter)
    assert result.get("exact"), result
    chances = {end: result[end] for end in ENDS} if case["procedure"] == "chase" else result["distribution"]
    return result["elapsed_ms"], chances


def icepool(case):
    model = {"attack": attack, "chase": icepool_chase, "volley": volley_casualties}[case["procedure"]]
    began = time.perf_counter()
    result = model(case["setup"])
    took = 1000 * (time.perf_counter() - began)
    chances = zip(ENDS, result, strict=True) if case["procedure"] == "chase" else result.items()
    return took, {str(value): chance for value, chance in chances}


SIDES = {"fateburn": fateburn, "icepool": icepool}

if __name__ == "__main__":
    print(json.dumps(answer(*sys.argv[1:])))
