"""Critical effects: reading those that a GM writes, looking one up, and applying its mechanics."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from rules.d100.character.body import Location
from rules.d100.character.conditions import BY_HAND, Condition
from rules.d100.character.profile import Postponed, Profile, plain
from rules.d100.character.vehicle import Facing
from rules.d100.character.weapon import DamageType
from rules.d100.effects.effect import Effect
from rules.d100.effects.in_play import effects_of
from rules.d100.harm.conditions import avert, postpone
from rules.d100.harm.critical_table import HIGHEST_LEVEL, CriticalEffect, split_row, stock_effect
from rules.d100.harm.fatigue import tire
from rules.d100.ruleset import Ruleset
from rules.d100.vehicles.criticals import break_down
from rules.d100.vehicles.parts import part_struck
from rules.dice import Formula
from rules.questions import THE_GM, Option, Procedure, Someone, roll, tick
from rules.record import Refused
from rules.roll_table import read_rows
from rules.story import Line, Tone, counted, first_allowed

if TYPE_CHECKING:
    from rules.d100.attack.declaration import Shot

_CONDITIONS = {plain(each): each for each in BY_HAND if each is not Condition.STUNNED}


def row_key(damage_type: str, part: str, level: int) -> str:
    return f"{damage_type} {part} {level}"


def effect_of(rules: Ruleset, damage_type: DamageType, location: Location, level: int) -> CriticalEffect:
    """The GM's own row, or else ours."""
    written = rules.criticals.get(row_key(damage_type, location.part, level))
    return stock_effect(damage_type, location, level) if written is None else read_effect(written)


def read_effect(written: str) -> CriticalEffect:
    text, mechanics = split_row(written)
    mechanics, *injury = re.split(r"\binjury\b:?", mechanics, maxsplit=1, flags=re.IGNORECASE)
    effect = CriticalEffect(text.strip(), injury="".join(injury).strip()[:80])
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


def write_effect(effect: CriticalEffect) -> str:
    mechanics = [
        f"fatigue {effect.fatigue}" if effect.fatigue else "",
        f"stun {effect.stun}" if effect.stun != "0" else "",
        *(condition.label for condition in effect.conditions),
        "dies" if effect.kills else "",
        f"injury {effect.injury}" if effect.injury else "",
    ]
    return " | ".join(filter(None, (effect.text, ", ".join(filter(None, mechanics)))))


def read_table(text: str, read_row: Callable[[str], object] = read_effect) -> dict[int, str]:
    """A pasted table, by level. A row may cover several: `8-10`, or `8+`."""
    levels: dict[int, str] = {}
    for row in read_rows(text):
        if not 1 <= row.low <= HIGHEST_LEVEL:
            raise Refused(f"Critical levels run from 1 to {HIGHEST_LEVEL}, not {row.low}.")
        read_row(row.text)
        levels |= dict.fromkeys(range(row.low, min(row.high, HIGHEST_LEVEL) + 1), row.text)
    return levels


_TICKED_CONDITIONS = (
    Condition.PRONE,
    Condition.BLOOD_LOSS,
    Condition.ON_FIRE,
    Condition.BLINDED,
    Condition.UNCONSCIOUS,
)
_TICKED_FATIGUE = {"fatigue_1": 1, "fatigue_2": 2, "fatigue_4": 4}
_TICKED_STUN = {"stun_1d10": "1d10", "stun_1d5": "1d5", "stun_2": "2", "stun_1": "1"}


def critical_effect(
    rules: Ruleset,
    who: Profile,
    damage_type: DamageType,
    location: Location,
    level: int,
    roller: Someone,
    shot: "Shot | None" = None,
) -> Procedure[Profile]:
    """Suffer the effect of that level. `roller` throws any dice that it needs."""
    if who.vehicle:
        part, facing = part_struck(rules, who, location), shot.attack.facing if shot else Facing.FRONT
        return (yield from break_down(rules, who, part, level, roller, facing))
    level = min(level, HIGHEST_LEVEL)
    heading = f"{damage_type.capitalize()} critical {level}, {location.label}."
    effect = effect_of(rules, damage_type, location, level)
    if rules.numbers.own_book:
        effect = yield from _from_the_book(who, heading, location)
    for each in effects_of(rules, who).at(Effect.critical_effect):
        effect = each.critical_effect(rules, who, effect, shot)
    yield first_allowed(
        Line(f"{who} suffers {heading} {effect.text}".strip(), Tone.GRAVE, audience=who.onlookers),
        Line(f"{who} suffers a critical effect. {effect.text}".strip(), Tone.GRAVE, audience=who.witnesses),
    )
    if effect.kills:
        return who.suffering(Condition.DEAD)
    harm = Postponed(effect.fatigue, effect.conditions, (effect.injury,) if effect.injury else ())
    if harm != Postponed() or effect.stun != "0":
        waits, who = yield from postpone(rules, who, "the critical effect", harm)
        if waits:
            return who

    for condition in (*effect.conditions, *([Condition.STUNNED] if effect.stun != "0" else [])):
        averted, who = yield from avert(rules, who, condition)
        if averted and condition is Condition.STUNNED:
            effect = effect.but(stun="0")
        elif averted:
            effect = effect.but(conditions=tuple(each for each in effect.conditions if each is not condition))
    stun = Formula.read(effect.stun)
    thrown = yield from roll("critical", roller, f"Rounds that {who} is stunned", stun.dice)
    suffered = [condition.label for condition in effect.conditions]
    stunned = ""
    if rounds := thrown.total + stun.modifier:
        who = who.suffering(Condition.STUNNED, rounds)
        suffered.append(stunned := f"stunned for {counted(rounds, 'round')}")
    for condition in effect.conditions:
        who = who.suffering(condition)
    if effect.injury and effect.injury not in who.injuries:
        who = who.but(injuries=(*who.injuries, effect.injury))
        suffered.append(effect.injury.lower())
    if suffered:
        seen = ["stunned" if each == stunned else each for each in suffered]
        yield first_allowed(
            Line(f"{who}: {'; '.join(suffered)}.", Tone.BAD, thrown, audience=who.onlookers),
            Line(f"{who}: {'; '.join(seen)}.", Tone.BAD, audience=who.witnesses),
        )
    return (yield from tire(rules, who, effect.fatigue, can_wait=False))


def _from_the_book(who: Profile, heading: str, location: Location) -> Procedure[CriticalEffect]:
    ticked = yield from tick(
        "book",
        THE_GM,
        f"{who}: {heading} Tick what your book says.",
        *(Option(key, f"+{levels} Fatigue") for key, levels in _TICKED_FATIGUE.items()),
        *(Option(key, f"Stunned for {rounds}") for key, rounds in reversed(_TICKED_STUN.items())),
        *(Option(condition, condition.label.capitalize()) for condition in _TICKED_CONDITIONS),
        Option("maimed", "Lasting injury"),
        Option("dies", "Dies"),
    )
    return CriticalEffect(
        "",
        fatigue=sum(levels for key, levels in _TICKED_FATIGUE.items() if key in ticked),
        stun=next((rounds for key, rounds in _TICKED_STUN.items() if key in ticked), "0"),
        conditions=tuple(condition for condition in _TICKED_CONDITIONS if condition in ticked),
        injury=f"Maimed {location.label}" if "maimed" in ticked else "",
        kills="dies" in ticked,
    )
