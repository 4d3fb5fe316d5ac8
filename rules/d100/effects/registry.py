"""Every built-in effect, and reading one from its name as a sheet spells it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from rules.d100.character.profile import plain
from rules.d100.editions import DEFAULT_LINE
from rules.d100.effects.effect import Effect
from rules.d100.ruleset import EffectKind

FOLDERS = ("talents", "traits", "qualities", "gear", "conditions", "house")
_BRACKET = re.compile(r"\(([^()]*)\)")
_RATING = re.compile(r"\s*[x\N{MULTIPLICATION SIGN}+]?\s*([0-9]{1,2})\s*m?\s*", re.IGNORECASE)
_BARE_RATING = re.compile(r"(?<![0-9])(?:\b[x\N{MULTIPLICATION SIGN}] ?)?([0-9]{1,2})$")
_AMERICAN = {"armor": "armour", "favor": "favour", "ized": "ised", "specialty": "speciality"}


@cache
def every_effect() -> tuple[type[Effect], ...]:
    """Looked for on first use, because effects call the procedures that call this."""
    return tuple(kind for folder in FOLDERS for kind in _defined_in(f"{__package__}.{folder}"))


def _defined_in(package: str) -> Iterator[type[Effect]]:
    for found in iter_modules(import_module(package).__path__, f"{package}."):
        for name, value in vars(import_module(found.name)).items():
            here = isinstance(value, type) and value.__module__ == found.name
            if here and issubclass(value, Effect) and not name.startswith("_"):
                yield value


def key_of(kind: EffectKind, name: str) -> tuple[EffectKind, str]:
    """A name without its spelling. Sheets mix up talents and traits, so those share their names."""
    name = plain(name)
    for american, british in _AMERICAN.items():
        name = name.replace(american, british)
    return EffectKind.TALENT if kind is EffectKind.TRAIT else kind, name


@cache
def _by_name(line: str) -> dict[tuple[EffectKind, str], type[Effect]]:
    in_line = (each for each in every_effect() if line in each.lines)
    return {key_of(each.kind, name): each for each in in_line for name in (each.name, *each.spellings)}


def split_name(written: str) -> tuple[str, int | None, str]:
    """The name, rating and speciality of "Proven(3)", "Proven 3", "Hatred (Mutants)" or "Peer (Navy) 2"."""
    name, rating, specialities = _BRACKET.sub("", written).strip(), None, []
    for inside in _BRACKET.findall(written):
        if number := _RATING.fullmatch(inside):
            rating = int(number[1])
        elif inside.strip():
            specialities.append(inside.strip())
    if number := _BARE_RATING.search(name):
        name, rating = name[: number.start()].strip(), int(number[1])
    return name, rating, ", ".join(specialities)


@lru_cache(maxsize=4096)
def read_effect(kind: EffectKind, written: str, line: str = DEFAULT_LINE) -> Effect | None:
    """None if the line has no such effect, or if the brackets hold words that it would ignore."""
    name, rating, speciality = split_name(written)
    known = _by_name(line).get(key_of(kind, name))
    return known(rating, speciality) if known and (known.specialised or not speciality) else None
