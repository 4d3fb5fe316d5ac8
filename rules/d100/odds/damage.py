"""Every way that a hit's damage dice can fall, and the wounds of several hits from one test."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from rules.d100.attack.damage_dice import read_dice
from rules.d100.attack.fury import explodes
from rules.d100.effects.effect import Pool
from rules.d100.odds.unknown import NotKnown
from rules.dice import D10, Thrown
from rules.odds.distribution import CERTAIN, Packed, at_least, below, mapped, moved, only, plus, weighed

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


# The wounds of several hits from one test.
#
# They are not independent: one die among them all is swapped, and a 10 on any picks the Fury for all.


class FuryEffect(NamedTuple):
    """What the attack's Fury, or the lack of one, does to its hits."""

    modifier: int
    righteous: bool


class Damage(NamedTuple):
    """All that the degrees decide about a hit. Degrees that agree on it are worked together."""

    pool: Pool
    swap: int  # a die under this is swapped for it
    with_a_ten: FuryEffect
    without: FuryEffect
    gains: tuple[int, ...]  # what is added, less protection, behind each kind of shelter
    wounds: tuple[int, ...] = ()  # for each amount that gets through, if an effect changes any


class Righteous(NamedTuple):
    """Righteous Fury, as the line has it."""

    confirmed: float = 1.0
    adds: Packed = CERTAIN
    fewest_wounds: int = 1


Hit = tuple[Packed, Packed]
"""A hit's wounds, without Righteous Fury and with it."""

Dice = tuple[bool, bool]
"""Whether furious dice are righteous, and whether throws with a 10 are counted at all."""

Land = Callable[[Packed, Hit], Packed]
"""How one more hit changes what has been counted so far."""


def add_wounds(so_far: Packed, hit: Hit) -> Packed:
    return plus(so_far, hit[0] + hit[1])


def wear_down(lives: Sequence[int], wounds: int) -> Land:
    """Counts what is lost by a target who still stands, of `wounds`.

    `lives` is where each who dies to Fury ends, in the order that they are struck.
    """

    def land(so_far: Packed, hit: Hit) -> Packed:
        lost = plus(so_far, below(hit[0], wounds))
        for life in lives:
            if life == wounds:
                return below(lost, wounds)
            struck = below(so_far, life)
            lost, so_far = lost + at_least(plus(struck, below(hit[1], wounds)), life), so_far - struck
        return below(lost + plus(so_far, below(hit[1], wounds)), wounds)

    return land


class Burst:
    """Hits that throw one pool of dice."""

    def __init__(self, throws: Throws, righteous: Righteous, wounds: Sequence[int]) -> None:
        self.throws, self.righteous, self.wounds = throws, righteous, wounds
        self.lowest_dice = sorted({lowest for lowest, _, _ in throws})
        self._hits: dict[tuple[Dice, int, int, int], Hit] = {}

    def outcome(
        self, damage: Damage, shelters: Sequence[int], landing: Sequence[float], land: Land
    ) -> Packed:
        """`landing` is the chance of each number of hits, and `shelters` what each of them meets in turn."""

        def under(fury_effect: FuryEffect, *, tens: bool) -> Packed:
            gains = [fury_effect.modifier + damage.gains[shelter] for shelter in shelters[: len(landing) - 1]]
            counts = self._counts((fury_effect.righteous, tens), gains, damage.swap, land)
            return weighed(counts, landing)

        found = under(damage.with_a_ten, tens=True)
        if damage.with_a_ten != damage.without:
            found += under(damage.without, tens=False) - under(damage.with_a_ten, tens=False)
        return found

    def _counts(self, dice: Dice, gains: list[int], swap: int, land: Land) -> list[Packed]:
        """After no hits, one hit, and so on."""
        hit, counts = self._hit, [CERTAIN]
        for gain in gains:
            counts.append(land(counts[-1], hit(dice, gain, swap)))
        for lowest in self.lowest_dice:
            if lowest >= swap:
                break
            # Where this is the lowest die of all, the first hit to show it has it swapped.
            waiting, swapped = CERTAIN, 0
            for number, gain in enumerate(gains):
                if number:
                    waiting = land(waiting, hit(dice, gains[number - 1], lowest + 1))
                    swapped = land(swapped, hit(dice, gain, lowest))
                swapped += land(waiting, hit(dice, gain + swap - lowest, lowest, lowest))
                counts[number + 1] += swapped
        return counts

    def _hit(self, dice: Dice, gain: int, least: int, most: int = NEVER_SWAPPED) -> Hit:
        """Those throws of one hit in which the die that a swap would take is from `least` to `most`."""
        key = dice, gain, least, most
        if key not in self._hits:
            (righteous, tens), plain, furious = dice, 0, 0
            for (lowest, fury, ten), totals in self.throws.items():
                if least <= lowest <= most and (tens or not ten):
                    if fury and righteous:
                        furious += totals
                    else:
                        plain += totals
            if furious:
                confirmed, adds, fewest = self.righteous
                plain += weighed([furious], [1 - confirmed])
                furious = at_least(self._past(plus(weighed([furious], [confirmed]), adds), gain), fewest)
            self._hits[key] = self._past(plain, gain), furious
        return self._hits[key]

    def _past(self, rolled: Packed, gain: int) -> Packed:
        through = moved(rolled, gain)
        return mapped(through, self.wounds) if self.wounds else through
