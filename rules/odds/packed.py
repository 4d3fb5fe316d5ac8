"""A distribution held in one big integer, so that adding two is a single multiplication.

Each value has a slot of 128 bits, with its chance in the low 64 as a fraction of `CERTAIN`. Plain `+` mixes
them. Every step rounds down, by less than one part in 10**18, so a part is never more than its whole.
"""

from collections.abc import Iterable
from struct import unpack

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


def unpacked(packed: Packed) -> list[float]:
    values, unit = packed.bit_length() // SLOT + 1, 1 / CERTAIN
    halves = unpack(f"<{2 * values}Q", packed.to_bytes(values * SLOT // 8, "little"))
    return [chance * unit for chance in halves[::2]]
