"""Armour as it is written: "Flak coat (Arms 3, Body 3)", "4 All", "Body, Legs 2"."""

import re
from typing import NamedTuple

from campaign.imports.readers.spellings import LOCATIONS
from campaign.imports.readers.wording import whole_number

_PLACES = {"all": LOCATIONS, "chest": ("body",), "torso": ("body",), "arm": ("arms",), "leg": ("legs",)}
_PLACES |= {place: (place,) for place in LOCATIONS}
_WORD = re.compile(rf"\b(?:{'|'.join(_PLACES)})\b(?! (?:armou?r|plate|glove))|(?<![\w.])\d+(?![\w.])", re.I)
_FILLER = re.compile(r"\b(?:aps?|and|to|on|points?|locations?|left|right)\b|[,;:/&=.]", re.I)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


class Covering(NamedTuple):
    points: dict[str, int]
    pieces: list[str]  # their names
    sure: bool  # every number found a location, and no location had two


def read_armour(text: str) -> Covering:
    if (everywhere := whole_number(text)) is not None:
        return Covering(dict.fromkeys(LOCATIONS, everywhere), [], sure=True)
    bracketed = [each for each in _BRACKETS.findall(text) if _WORD.search(each)]
    if not any(re.search(r"\d", each) for each in bracketed):
        bracketed = []
    outside = _BRACKETS.sub(lambda found: "," if bracketed and _WORD.search(found[1]) else found[0], text)
    points: dict[str, int] = {}
    sure = True
    for part in (*bracketed, outside):
        words = [word.lower() for word in _WORD.findall(part)]
        pairs, paired = _paired(words)
        sure = sure and paired
        for place, number in pairs:
            sure = sure and points.get(place, number) == number
            points[place] = max(number, points.get(place, 0))
    names = (each.strip(" :.()[]") for each in re.split("[,;]", _WORD.sub("", outside)))
    pieces = [name for name in names if any(map(str.isalpha, _FILLER.sub("", name)))]
    return Covering(points, pieces, sure and bool(points))


def _paired(words: list[str]) -> tuple[list[tuple[str, int]], bool]:
    """Numbers follow their locations, unless a number comes first."""
    if words and words[0].isdecimal():
        words = words[::-1]
    pairs: list[tuple[str, int]] = []
    waiting: list[str] = []
    paired = True
    for word in words:
        if not word.isdecimal():
            waiting += _PLACES.get(word, ())
        elif waiting and len(word) <= 2:
            pairs += [(place, int(word)) for place in waiting]
            waiting = []
        else:
            paired = False
    return pairs, paired and not waiting
