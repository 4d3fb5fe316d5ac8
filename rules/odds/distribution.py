"""The chance of each whole number from 0 up, and the ways to build one from others."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import comb
from struct import unpack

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


# A distribution held in one big integer, so that adding two is a single multiplication.
#
# Each value has a slot of 128 bits, with its chance in the low 64 as a fraction of `CERTAIN`. Plain `+` mixes
# them. Every step rounds down, by less than one part in 10**18, so a part is never more than its whole.

Packed = int

MOST_VALUES = 4096
SLOT, _PRECISION = 128, 62
CERTAIN = 1 << _PRECISION  # also the distribution that is always 0
_FULL_SLOT = (1 << SLOT) - 1
_CHANCES = int.from_bytes((b"\xff" * 8 + bytes(8)) * MOST_VALUES, "little")


def only(value: int, chance: float) -> Packed:
    return int(chance * CERTAIN) << SLOT * value


def plus(one: Packed, other: Packed) -> Packed:
    """The sum of two that do not depend on each other. It must stay under `MOST_VALUES`."""
    return one * other >> _PRECISION & _CHANCES


def weighed(parts: Iterable[Packed], chances: Iterable[float]) -> Packed:
    """One of several, each with its own chance of being the one."""
    found = 0
    for part, chance in zip(parts, chances, strict=True):
        if chance:
            found += part * int(chance * CERTAIN)
    return found >> _PRECISION & _CHANCES


def below(packed: Packed, value: int) -> Packed:
    return packed & (1 << SLOT * value) - 1


def at_least(packed: Packed, least: int) -> Packed:
    low = below(packed, least)
    total = low % _FULL_SLOT  # as casting out nines adds up digits
    return packed - low + (total << SLOT * least)


def moved(packed: Packed, by: int) -> Packed:
    """With a number added to every value. None goes below 0."""
    return packed << SLOT * by if by >= 0 else at_least(packed, -by) >> SLOT * -by


def mapped(packed: Packed, becomes: Sequence[int]) -> Packed:
    """With each value changed to the one that is listed in its place."""
    values = range(packed.bit_length() // SLOT + 1)
    return sum((packed >> SLOT * value & _FULL_SLOT) << SLOT * becomes[value] for value in values)


def unpacked(packed: Packed) -> list[float]:
    values, unit = packed.bit_length() // SLOT + 1, 1 / CERTAIN
    halves = unpack(f"<{2 * values}Q", packed.to_bytes(values * SLOT // 8, "little"))
    return [chance * unit for chance in halves[::2]]
