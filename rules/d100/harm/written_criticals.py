"""Critical effects as a GM writes them: `The ear is gone. | fatigue 2, stun 1d5, injury Lost an ear`."""

import re

from rules.d100.character.body import Location
from rules.d100.character.conditions import BY_HAND, Condition
from rules.d100.character.profile import plain
from rules.d100.character.weapon import DamageType
from rules.d100.harm.critical_table import HIGHEST_LEVEL, Effect, stock_effect
from rules.d100.ruleset import Ruleset
from rules.record import Refused
from rules.roll_table import read_rows
from rules.story import VEIL_MARKS

LONGEST_EFFECT = 500
_CONDITIONS = {plain(each): each for each in BY_HAND if each is not Condition.STUNNED}


def row_key(damage_type: DamageType, part: str, level: int) -> str:
    return f"{damage_type} {part} {level}"


def effect_of(rules: Ruleset, damage_type: DamageType, location: Location, level: int) -> Effect:
    """The GM's own row, or else ours."""
    written = rules.criticals.get(row_key(damage_type, location.part, level))
    return stock_effect(damage_type, location, level) if written is None else read_effect(written)


def read_effect(written: str) -> Effect:
    if len(written) > LONGEST_EFFECT or set(written) & set(VEIL_MARKS):
        raise Refused(f"An effect is at most {LONGEST_EFFECT} characters of ordinary text.")
    text, _, mechanics = written.partition("|")
    mechanics, *injury = re.split(r"\binjury\b:?", mechanics, maxsplit=1, flags=re.IGNORECASE)
    effect = Effect(text.strip(), injury="".join(injury).strip()[:80])
    for word in filter(None, (each.strip().lower() for each in mechanics.split(","))):
        if fatigue := re.fullmatch(r"fatigue ([0-9]{1,2})", word):
            effect = effect.but(fatigue=int(fatigue[1]))
        elif stun := re.fullmatch(r"stun(?:ned)? ([0-9]{1,2}|[12]?d(?:5|10))", word):
            effect = effect.but(stun=stun[1])
        elif plain(word) in _CONDITIONS:
            effect = effect.but(conditions=(*effect.conditions, _CONDITIONS[plain(word)]))
        elif word == "dies":
            effect = effect.but(kills=True)
        else:
            known = ", ".join(each.label for each in _CONDITIONS.values())
            raise Refused(
                f"“{word[:40]}” is not a mechanic. Use: fatigue 2, stun 1d5, {known}, dies, "
                "and last, injury and its name."
            )
    return effect


def write_effect(effect: Effect) -> str:
    mechanics = [
        f"fatigue {effect.fatigue}" if effect.fatigue else "",
        f"stun {effect.stun}" if effect.stun != "0" else "",
        *(condition.label for condition in effect.conditions),
        "dies" if effect.kills else "",
        f"injury {effect.injury}" if effect.injury else "",
    ]
    return " | ".join(filter(None, (effect.text, ", ".join(filter(None, mechanics)))))


def read_table(text: str) -> dict[int, str]:
    """A pasted table, by level. A row may cover several: `8-10`, or `8+`."""
    levels: dict[int, str] = {}
    for row in read_rows(text):
        if not 1 <= row.low <= HIGHEST_LEVEL:
            raise Refused(f"Critical levels run from 1 to {HIGHEST_LEVEL}, not {row.low}.")
        read_effect(row.text)
        levels |= dict.fromkeys(range(row.low, min(row.high, HIGHEST_LEVEL) + 1), row.text)
    return levels
