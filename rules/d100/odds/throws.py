"""Every way that one hit's damage dice can fall, read as the procedure reads them."""

from collections import defaultdict
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from rules.d100.attack.damage_dice import read_dice
from rules.d100.attack.fury import explodes
from rules.d100.effects.hooks import Pool
from rules.d100.odds.unknown import NotKnown
from rules.dice import D10, Thrown
from rules.odds.packed import CERTAIN, Packed, only, plus

MOST_THROWS = 12_000
EXPLOSIONS = 10  # more in a row come once in ten thousand million, and are counted as this many
NEVER_SWAPPED = 1000

Throws = dict[tuple[int, bool, bool], Packed]
"""The dice's total, by the die that a swap would take, whether they are furious, and whether by a 10."""


def throws_of(pool: Pool, sides: int, *, swapping: bool) -> Throws:
    handfuls = ((pool.kept, sides), (pool.d10s, D10.sides), (pool.calm_d10s, D10.sides))
    if prod(comb(faces + dice - 1, dice) for dice, faces in handfuls) > MOST_THROWS:
        raise NotKnown("so many damage dice")
    if pool.dropped and pool.throws > 1:
        raise NotKnown("Tearing against a helpless target")
    found: Throws = defaultdict(int)
    extras = [
        (d10s + calm, chance * share)
        for d10s, chance in _handfuls(pool.d10s, 0, D10.sides)
        for calm, share in _handfuls(pool.calm_d10s, 0, D10.sides)
    ]
    for faces, chance in _handfuls(pool.kept, pool.dropped, sides):
        thrown = Thrown(faces, sides)
        for d10s, share in extras:
            dice = read_dice(pool, thrown, d10s)
            lowest = dice.counts[0] if swapping and dice.swappable else NEVER_SWAPPED
            found[lowest, dice.furious, dice.furious and dice.natural_ten] += only(
                sum(dice.counts), chance * share
            )
    return found


def _handfuls(kept: int, dropped: int, sides: int) -> list[tuple[tuple[int, ...], float]]:
    """One throw for each set of dice that can be kept, and the chance of keeping just those."""
    throws, ones = sides ** (kept + dropped), (1,) * dropped
    if not kept:
        return [(ones, 1.0)]
    sets = combinations_with_replacement(range(1, sides + 1), kept)
    if throws == sides:
        return [(faces, 1 / sides) for faces in sets]
    return [(ones + faces, _ways_to_keep(faces, dropped) / throws) for faces in sets]


def _ways_to_keep(faces: tuple[int, ...], dropped: int) -> int:
    lowest, orders, ways = faces[0], factorial(len(faces) + dropped), 0
    tied = faces.count(lowest)
    for face in set(faces[tied:]):
        orders //= factorial(faces.count(face))
    for under in range(dropped + 1):  # each dropped die is under the lowest kept, or ties with it
        ways += orders // (factorial(under) * factorial(tied + dropped - under)) * (lowest - 1) ** under
    return ways


def fury_damage() -> Packed:
    """What a confirmed Fury adds."""
    ends = sum(only(face, 1 / D10.sides) for face in range(1, D10.sides + 1) if not explodes(face))
    goes_on = sum(only(face, 1 / D10.sides) for face in range(1, D10.sides + 1) if explodes(face))
    found, going = 0, CERTAIN
    for _ in range(EXPLOSIONS):
        found, going = found + plus(going, ends), plus(going, goes_on)
    return found + going
