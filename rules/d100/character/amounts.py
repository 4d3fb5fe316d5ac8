"""A weapon's numbers that grow with its wielder: damage of 1d10+PR, a Pen of PR, a range of SBx3."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rules.dice import MOST_DICE_IN_A_FORMULA, Formula
from rules.record import Record, Refused

PSY_RATING = "PR"
BONUSES = ("WSB", "BSB", "SB", "TB", "AgB", "IntB", "PerB", "WPB", "FelB")
LONGEST_AMOUNT = 30
_SPELLED = {each.lower(): each for each in (PSY_RATING, *BONUSES)} | {"ab": "AgB", "wb": "WPB"}
NAMES = "|".join(_SPELLED)
_PART = re.compile(
    rf"([+-])(?:(?:(\d{{1,3}})x?)?({NAMES})|({NAMES})x(\d{{1,3}})|(\d{{1,5}}))(?=[+-]|$)", re.ASCII
)
_DICE = re.compile(rf"(?:\(?({NAMES})\)?|\d*)(d\d+)(?=[+-]|$)", re.ASCII)
_RATING = re.compile(rf"\( ?({NAMES}) ?\)", re.IGNORECASE | re.ASCII)
_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{MULTIPLICATION SIGN}*", "--xx")

Values = Mapping[str, int]
"""What each name stands for."""


class Scaled(Record, frozen=True):
    """A number, and so many times each of some names."""

    fixed: int = 0
    times: tuple[tuple[str, int], ...] = ()

    def worth(self, values: Values) -> int:
        return self.fixed + sum(times * values[name] for name, times in self.times)


class Damage(Record, frozen=True):
    formula: Formula  # without what is named
    added: Scaled = Scaled()
    dice_by: str = ""  # "PRd10" throws a die for each point

    def thrown_by(self, values: Values) -> str:
        """Its dice and its fixed modifier."""
        dice = self.formula.dice
        count = min(values[self.dice_by], MOST_DICE_IN_A_FORMULA) if self.dice_by else dice.count
        return f"{count}d{dice.sides}{self.formula.modifier:+}"


def _compact(text: str) -> str:
    spaced = " ".join(text.lower().translate(_SIGNS).split()).replace("psy rating", "pr")
    return re.sub(r" ?([+x-]) ?", r"\1", spaced)


def _scaled(compact: str) -> Scaled | None:
    parts = list(_PART.finditer(compact))
    if "".join(each[0] for each in parts) != compact:
        return None
    fixed, times = 0, []
    for sign, before, name, leading, after, number in (each.groups() for each in parts):
        if number:
            fixed += int(sign + number)
        else:
            times.append((_SPELLED[name or leading], int(sign + (before or after or "1"))))
    return Scaled(fixed, tuple(times))


@lru_cache(maxsize=512)
def read_amount(text: str) -> Scaled:
    """A Pen or a range that is no plain number. Metres may be written in it, as in "10m x PR"."""
    compact = re.sub(r"(?<=[\dbr]) ?m(?:etres|eters)?(?=[+x-]|$)", "", _compact(text[:LONGEST_AMOUNT]))
    amount = _scaled(f"+{compact}") if len(text) <= LONGEST_AMOUNT else None
    if amount is None or not amount.times:
        raise Refused(f"“{text[:40]}” is neither a whole number nor a formula like PR, 2+WPB or SBx3.")
    return amount


@lru_cache(maxsize=512)
def read_damage(text: str) -> Damage:
    compact = _compact(text)
    if not re.search(NAMES, compact):
        return Damage(Formula.read(text))
    dice = _DICE.match(compact)
    added = _scaled(compact[dice.end() :] if dice else f"+{compact}") if len(text) <= LONGEST_AMOUNT else None
    if added is None:
        raise Refused(f"“{text[:40]}” is not a damage formula: write it like 1d10+3 or 1d10+2xPR.")
    by, thrown = (_SPELLED[dice[1]], dice[2]) if dice and dice[1] else ("", dice[0] if dice else "")
    return Damage(Formula.read(f"{thrown}{added.fixed:+}"), added.but(fixed=0), by)


def rated(quality: str, values: Values) -> str:
    """With a number for the name in "Blast (PR)"."""
    return _RATING.sub(lambda found: f"({min(99, values[_SPELLED[found[1].lower()]])})", quality)


def is_scaled(quality: str) -> bool:
    return "(" in quality and bool(_RATING.search(quality))
