"""The wounds of several hits from one test.

They are not independent: one die among them all is swapped, and a 10 on any picks the Fury for all.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.d100.attack.hooks import Pool
from rules.d100.odds.throws import NEVER_SWAPPED, Throws
from rules.odds.packed import CERTAIN, Packed, at_least, at_most, below, moved, only, plus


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

Land = Callable[[Packed, Hit], Packed]
"""How one more hit changes what has been counted so far."""


def add_wounds(so_far: Packed, hit: Hit) -> Packed:
    return plus(so_far, hit[0] + hit[1])


def wear_down(lives: Sequence[int], wounds: int) -> Land:
    """Counts what is lost of `wounds`. `lives` is where each who dies to Fury ends, in the order struck."""

    def land(so_far: Packed, hit: Hit) -> Packed:
        plain, furious = at_most(hit[0], wounds), at_most(hit[1], wounds)
        lost = plus(so_far, plain)
        for life in lives:
            struck = below(so_far, life)
            lost, so_far = lost + at_least(plus(struck, furious), life), so_far - struck
        return at_most(lost + plus(so_far, furious), wounds)

    return land


class Burst:
    def __init__(self, damage: Damage, throws: Throws, righteous: Righteous) -> None:
        self.damage, self.throws, self.righteous = damage, throws, righteous
        self.swapped = sorted({lowest for lowest, _, _ in throws if lowest < damage.swap})
        self._hits: dict[tuple[object, ...], Hit] = {}

    def outcome(self, shelters: Sequence[int], landing: Sequence[float], land: Land) -> Packed:
        """`landing` is the chance of each number of hits, and `shelters` what each of them meets in turn."""
        with_a_ten, without = self.damage.with_a_ten, self.damage.without

        def under(mood: Mood, *, tens: bool) -> Packed:
            counts = self._counts(shelters[: len(landing) - 1], mood, tens, land)
            return sum(plus(counts[hits], only(0, chance)) for hits, chance in enumerate(landing) if chance)

        found = under(with_a_ten, tens=True)
        if with_a_ten != without:
            found += under(without, tens=False) - under(with_a_ten, tens=False)
        return found

    def _counts(self, shelters: Sequence[int], mood: Mood, tens: bool, land: Land) -> list[Packed]:
        """After no hits, one hit, and so on."""
        counts = [CERTAIN]
        for shelter in shelters:
            counts.append(land(counts[-1], self._hit(mood, tens, shelter, self.damage.swap)))
        for lowest in self.swapped:
            for hits, count in enumerate(self._swapping(lowest, shelters, mood, tens, land), 1):
                counts[hits] += count
        return counts

    def _swapping(
        self, lowest: int, shelters: Sequence[int], mood: Mood, tens: bool, land: Land
    ) -> Iterator[Packed]:
        """Where this is the lowest die of all: the first hit to show it has it swapped."""
        waiting, done = CERTAIN, 0
        for number, shelter in enumerate(shelters):
            if number:
                waiting = land(waiting, self._hit(mood, tens, shelters[number - 1], lowest + 1))
                done = land(done, self._hit(mood, tens, shelter, lowest))
            done += land(waiting, self._hit(mood, tens, shelter, lowest, swapped=True))
            yield done

    def _hit(self, mood: Mood, tens: bool, shelter: int, least: int, *, swapped: bool = False) -> Hit:
        """A hit with no die under `least` to swap. If `swapped`, it has one of just that, and swaps it."""
        key = mood, tens, shelter, least, swapped
        if key not in self._hits:
            most, plain, furious = least if swapped else NEVER_SWAPPED, 0, 0
            for (lowest, fury, ten), totals in self.throws.items():
                if least <= lowest <= most and (tens or not ten):
                    if fury and mood.righteous:
                        furious += totals
                    else:
                        plain += totals
            gain = mood.modifier + self.damage.gains[shelter] + (self.damage.swap - least if swapped else 0)
            if furious:
                confirmed, adds, fewest = self.righteous
                plain += plus(furious, only(0, 1 - confirmed))
                furious = at_least(moved(plus(plus(furious, only(0, confirmed)), adds), gain), fewest)
            self._hits[key] = moved(plain, gain), furious
        return self._hits[key]
