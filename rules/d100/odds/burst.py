"""The wounds of several hits from one test.

They are not independent: one die among them all is swapped, and a 10 on any picks the Fury for all.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.d100.effects.hooks import Pool
from rules.d100.odds.throws import NEVER_SWAPPED, Throws
from rules.odds.packed import CERTAIN, Packed, at_least, below, moved, plus, weighed


class Mood(NamedTuple):
    """What the attack's Fury, or the lack of one, does to its hits."""

    modifier: int
    righteous: bool


class Damage(NamedTuple):
    """All that the degrees decide about a hit. Degrees that agree on it are worked together."""

    pool: Pool
    swap: int  # a die under this is swapped for it
    with_a_ten: Mood
    without: Mood
    gains: tuple[int, ...]  # what is added, less protection, behind each kind of shelter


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

    def __init__(self, throws: Throws, righteous: Righteous) -> None:
        self.throws, self.righteous = throws, righteous
        self.lowest_dice = sorted({lowest for lowest, _, _ in throws})
        self._hits: dict[tuple[Dice, int, int, int], Hit] = {}

    def outcome(
        self, damage: Damage, shelters: Sequence[int], landing: Sequence[float], land: Land
    ) -> Packed:
        """`landing` is the chance of each number of hits, and `shelters` what each of them meets in turn."""

        def under(mood: Mood, *, tens: bool) -> Packed:
            gains = [mood.modifier + damage.gains[shelter] for shelter in shelters[: len(landing) - 1]]
            counts = self._counts((mood.righteous, tens), gains, damage.swap, land)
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
                furious = at_least(moved(plus(weighed([furious], [confirmed]), adds), gain), fewest)
            self._hits[key] = moved(plain, gain), furious
        return self._hits[key]
