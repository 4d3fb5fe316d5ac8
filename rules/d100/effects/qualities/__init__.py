"""Weapon qualities. To add one, subclass `Quality` in any file here, under the name that sheets use."""

import re
from collections.abc import Iterator
from functools import lru_cache
from inspect import isabstract

from rules.d100.character.profile import plain
from rules.d100.character.weapon import Weapon
from rules.d100.effects.qualities import afflictions, damage, heat, hitting  # noqa: F401 (they define the qualities)
from rules.d100.effects.qualities.quality import Quality


def _kinds_of(quality: type[Quality]) -> Iterator[type[Quality]]:
    for kind in quality.__subclasses__():
        yield kind
        yield from _kinds_of(kind)


_RATING = re.compile(r"[0-9]{1,2}$")
KNOWN = {plain(kind.__name__): kind for kind in _kinds_of(Quality) if not isabstract(kind)}
KNOWN["overheat"] = heat.Overheats


@lru_cache(maxsize=1024)
def read_quality(written: str) -> Quality | None:
    """Any spelling is read: "RazorSharp", "razor sharp", "Proven(3)", "Proven 3"."""
    name = plain(written)
    rating = _RATING.search(name)
    known = KNOWN.get(name[: rating.start()] if rating else name)
    return known(int(rating[0]) if rating else None) if known else None


def qualities_of(weapon: Weapon) -> tuple[Quality, ...]:
    return read_qualities(weapon.qualities)


def read_qualities(names: tuple[str, ...]) -> tuple[Quality, ...]:
    """One that is written twice counts once, at its higher rating. Their written order never matters."""
    read = [quality for written in names if (quality := read_quality(written))]
    if len(read) < 2:
        return tuple(read)
    best = {type(each): each for each in sorted(read, key=lambda each: each.rating or 0)}
    return tuple(sorted(best.values(), key=lambda each: (each.comes_last, type(each).__name__)))


def left_to_the_gm(weapon: Weapon) -> list[str]:
    return [written for written in weapon.qualities if read_quality(written) is None]
