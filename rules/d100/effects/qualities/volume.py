"""Qualities that put more in the air."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Attack, Band, Shot
from rules.d100.effects.qualities.quality import Quality
from rules.story import Term


def _raised(hits: int, to: int, *limits: int | None) -> int:
    """More hits, as far as each limit allows, and never fewer."""
    return max(hits, min([to, *(limit for limit in limits if limit is not None)]))


class Storm(Quality):
    """Each hit counts twice, and so does the ammunition."""

    comes_last = True

    def rounds_a_shot(self, attack: Attack, rounds: int) -> int:
        return rounds * attack.rules.numbers.storm_times

    def hits(self, shot: Shot, hits: int) -> int:
        attack = shot.attack
        rate = attack.rate_of_fire if attack.rules.numbers.storm_capped else None
        return _raised(hits, hits * attack.rules.numbers.storm_times, attack.weapon.ammo, rate)


class TwinLinked(Quality):
    """Easier to hit with, for double the ammunition, and one more hit from two degrees."""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        yield Term("Twin-Linked", attack.rules.numbers.twin_linked, "qualities")

    def rounds_a_shot(self, attack: Attack, rounds: int) -> int:
        return rounds * attack.rules.numbers.twin_linked_rounds

    def hits(self, shot: Shot, hits: int) -> int:
        second = shot.result.degrees >= shot.attack.rules.numbers.twin_linked_from
        return _raised(hits, hits + second, shot.attack.weapon.ammo)


class Scatter(Quality):
    """Deadly up close: by more hits, or in Dark Heresy 2 by a surer and harder one."""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if not attack.rules.numbers.scatter_adds_hits and attack.range_band in {Band.POINT_BLANK, Band.SHORT}:
            yield Term("Scatter", attack.rules.numbers.scatter_to_hit, "qualities")

    def hits(self, shot: Shot, hits: int) -> int:
        numbers = shot.attack.rules.numbers
        spreads = numbers.scatter_adds_hits and shot.attack.range_band is Band.POINT_BLANK
        return hits + shot.result.degrees // numbers.scatter_degrees if spreads else hits

    def armour(self, shot: Shot, points: int) -> int:
        far = shot.attack.range_band in {Band.LONG, Band.EXTREME}
        return points * shot.attack.rules.numbers.scatter_armour if far else points

    def damage(self, shot: Shot) -> Iterator[Term]:
        band, extra = shot.attack.range_band, shot.attack.rules.numbers.scatter_damage
        if not shot.attack.rules.numbers.scatter_adds_hits and band is not Band.SHORT:
            yield Term("Scatter", extra if band is Band.POINT_BLANK else -extra, "qualities")
