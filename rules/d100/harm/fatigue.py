"""Fatigue adds up until a character collapses, or in Dark Heresy 2 dies."""

from rules.d100.character.bonuses import bonus
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Postponed, Profile
from rules.d100.harm.conditions import avert, postpone
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.story import Line, Tone, first_allowed


def fatigue_limit(rules: Ruleset, who: Profile) -> int:
    """The most Fatigue that a character can carry and stay awake."""
    limit = bonus(rules, who, Characteristic.T)
    return limit + bonus(rules, who, Characteristic.WP) if rules.numbers.fatigue_halves else limit


def survivable(rules: Ruleset, who: Profile, level: int) -> int:
    """That much Fatigue, or as much of it as does not kill."""
    return min(level, 2 * fatigue_limit(rules, who)) if rules.numbers.fatigue_halves else level


def at_fatigue(rules: Ruleset, who: Profile, level: int) -> Profile:
    who = who.but(fatigue=level)
    if level > fatigue_limit(rules, who):
        return who.suffering(Condition.COLLAPSED)
    return who.free_of(Condition.COLLAPSED)


def tire(rules: Ruleset, who: Profile, levels: int, *, can_wait: bool = True) -> Procedure[Profile]:
    if not levels or who.dead:
        return who
    averted, who = yield from avert(rules, who, "fatigue")
    if can_wait and not averted:
        averted, who = yield from postpone(rules, who, "Fatigue", Postponed(levels))
    if averted:
        return who
    tired = at_fatigue(rules, who, who.fatigue + levels)
    yield first_allowed(
        Line(f"{who} takes {levels} Fatigue, and is at {tired.fatigue}.", Tone.BAD, audience=who.onlookers),
        Line(f"{who} tires.", Tone.BAD, audience=who.witnesses),
    )
    if survivable(rules, who, tired.fatigue) < tired.fatigue:
        yield Line(f"The strain is more than {who} can survive.", Tone.GRAVE, audience=who.witnesses)
        return tired.suffering(Condition.DEAD)
    if tired.unconscious and not who.unconscious:
        yield Line(f"{who} collapses.", Tone.GRAVE, audience=who.witnesses)
    return tired
