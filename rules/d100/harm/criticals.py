"""Looking up a critical effect, and applying its mechanics."""

from rules.d100.character.body import Location
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import DamageType
from rules.d100.harm.critical_table import HIGHEST_LEVEL, Effect
from rules.d100.harm.fatigue import tire
from rules.d100.harm.written_criticals import effect_of
from rules.d100.ruleset import Ruleset
from rules.dice import Formula
from rules.questions import THE_GM, Option, Procedure, Someone, roll, tick
from rules.story import Line, Tone, counted, first_allowed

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
    rules: Ruleset, who: Profile, damage_type: DamageType, location: Location, level: int, roller: Someone
) -> Procedure[Profile]:
    """Suffer the effect of that level. `roller` throws any dice that it needs."""
    level = min(level, HIGHEST_LEVEL)
    heading = f"{damage_type.capitalize()} critical {level}, {location.label}."
    effect = effect_of(rules, damage_type, location, level)
    if rules.numbers.own_book:
        effect = yield from _from_the_book(who, heading, location)
    yield first_allowed(
        Line(f"{who} suffers {heading} {effect.text}".strip(), Tone.GRAVE, audience=who.onlookers),
        Line(f"{who} suffers a critical effect. {effect.text}".strip(), Tone.GRAVE, audience=who.witnesses),
    )
    if effect.kills:
        return who.suffering(Condition.DEAD)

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
    return (yield from tire(rules, who, effect.fatigue))


def _from_the_book(who: Profile, heading: str, location: Location) -> Procedure[Effect]:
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
    return Effect(
        "",
        fatigue=sum(levels for key, levels in _TICKED_FATIGUE.items() if key in ticked),
        stun=next((rounds for key, rounds in _TICKED_STUN.items() if key in ticked), "0"),
        conditions=tuple(condition for condition in _TICKED_CONDITIONS if condition in ticked),
        injury=f"Maimed {location.label}" if "maimed" in ticked else "",
        kills="dies" in ticked,
    )
