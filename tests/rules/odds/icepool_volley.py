"""A volley as one would write it in icepool, sharing no code with the rules."""

from icepool import Die, d
from icepool import map as map_dice

COVER_ON = {"open": 7, "cover": 5, "fortified": 4}


def volley_casualties(setup):
    """For a case whose target is one row of models: {casualties: chance}."""
    (unit,) = setup["models"]
    size, toughness, wounds = unit.get("count", 1), unit["t"], unit.get("w", 1)
    outright, rest = [], []
    for fire in setup["shooters"]:
        (outright if fire["s"] >= 2 * toughness else rest).append(fire["shots"] @ _unsaved(fire, unit))
    if outright:
        lost = map_dice(lambda slain, hurt: min(size, slain + hurt // wounds), sum(outright), sum(rest))
    else:
        lost = sum(rest[1:], rest[0]).map(lambda hurt: min(size, hurt // wounds))
    return {count: quantity / lost.denominator() for count, quantity in lost.items()}


def _unsaved(fire, unit) -> Die:
    d6 = d(6)
    hit = d6 >= max(2, 7 - fire["bs"])
    if fire.get("twin_linked"):
        hit = hit | hit
    elif fire["bs"] > 5:
        hit = hit | (d6 >= 12 - fire["bs"])
    if "cover" in unit:
        hit = hit & (d6 < COVER_ON[unit["cover"]])
    gap = unit["t"] - fire["s"]
    wound = d6 >= (7 if gap > 3 else min(6, max(2, 4 + gap)))
    armour = unit.get("save", 7) if fire.get("ap", 7) > unit.get("save", 7) else 7
    return hit & wound & (d6 < min(armour, unit.get("invulnerable", 7)))
