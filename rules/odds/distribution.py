"""The chance of each whole number from 0 up, and the ways to build one from others."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import comb

Distribution = Sequence[float]  # the chance of 0, of 1, and so on


def certain(value: int) -> list[float]:
    return [0.0] * value + [1.0]


def tally(chances: Iterable[tuple[int, float]]) -> list[float]:
    """From values and their chances, in any order and with repeats."""
    found: list[float] = []
    for value, chance in chances:
        if value >= len(found):
            found += [0.0] * (value + 1 - len(found))
        found[value] += chance
    return found


def mixed(parts: Iterable[tuple[float, Distribution]]) -> list[float]:
    """One of several distributions, each with its own chance of being the one."""
    found: list[float] = []
    for weight, part in parts:
        found = [so_far + weight * chance for so_far, chance in zip_longest(found, part, fillvalue=0.0)]
    return found


def added(one: Distribution, other: Distribution) -> list[float]:
    """The sum of two that do not depend on each other."""
    longer, shorter = (one, other) if len(one) > len(other) else (other, one)
    found = [0.0] * (len(one) + len(other) - 1)
    for start, weight in enumerate(shorter):
        if weight:
            span = slice(start, start + len(longer))
            found[span] = [
                so_far + weight * chance for so_far, chance in zip(found[span], longer, strict=True)
            ]
    return found


def successes(tries: int, chance: float) -> list[float]:
    return [
        comb(tries, count) * chance**count * (1 - chance) ** (tries - count) for count in range(tries + 1)
    ]


def mean(distribution: Distribution) -> float:
    return sum(value * chance for value, chance in enumerate(distribution))
