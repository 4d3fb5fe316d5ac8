"""`fateburn resolve` and `fateburn odds`: the file handling around the pure rules. No Django, no database."""

import argparse
import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

from rules import cases
from rules.cases.reading import Data, results_of
from rules.odds.sampling import USUAL_RUNS, Sampler

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
REFUSED = 2
MOST_RUNS = 100_000


def resolve(arguments: list[str]) -> int:
    parser = _parser("resolve", "Run a case, or a list of them, and print the result as JSON.")
    return _print_results(parser.parse_args(arguments).file, cases.resolve)


def odds(arguments: list[str]) -> int:
    from rules.cases.odds import odds_of

    parser = _parser("odds", "Print the chances of a case, or of a list of them, as JSON.")
    parser.add_argument(
        "--seed", type=int, default=0, help="for what is sampled; the same seed, the same result"
    )
    parser.add_argument(
        "--runs", type=int, default=USUAL_RUNS, help="the most plays of a case that is sampled"
    )
    given = parser.parse_args(arguments)
    if not 1 <= given.runs <= MOST_RUNS:
        parser.error(f"--runs must be from 1 to {MOST_RUNS}.")

    def seeded(case: object) -> Data:
        result = odds_of(case, Sampler(random.Random(given.seed).random, given.runs), time.perf_counter)
        if "sampled" in result:
            result["sampled"]["seed"] = given.seed
        return result

    return _print_results(given.file, seeded)


def _parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"fateburn {command}", description=description)
    parser.add_argument("file", help="a JSON file, or - for standard input")
    return parser


def _print_results(name: str, result: Callable[[object], Data]) -> int:
    results, refused = _results(name, result)
    print(json.dumps(results, indent=2))
    return REFUSED if refused else 0


def _results(name: str, result: Callable[[object], Data]) -> tuple[object, bool]:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        return {"refused": f"Cannot read {name}: {error.strerror}."}, True
    if len(data) > MAX_BYTES:
        return {
            "refused": f"The input is over the limit of {MAX_MEGABYTES} MB. Split it into smaller files."
        }, True
    return results_of(data, result)
