"""Putting a condition on someone who may be immune to it, or may withstand it."""

from rules.d100.character.conditions import UNTIL_REMOVED, Condition
from rules.d100.character.profile import Postponed, Profile
from rules.d100.effects.effect import Effect
from rules.d100.effects.in_play import effects_of, immunity, unaffected
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.story import Line, Tone

_AS_NOUNS: dict[str, str] = {Condition.STUNNED: "the stun", Condition.SURPRISED: "surprise"}


def avert(rules: Ruleset, who: Profile, harm: str) -> Procedure[tuple[bool, Profile]]:
    """Whether an effect of theirs keeps it off them, and how trying has left them."""
    if effect := immunity(rules, who, harm):
        yield unaffected(who, _AS_NOUNS.get(harm, harm), effect)
        return True, who
    return (yield from withstand(rules, who, harm))


def withstand(rules: Ruleset, who: Profile, harm: str) -> Procedure[tuple[bool, Profile]]:
    """Their last chance against it, immunity aside."""
    for effect in effects_of(rules, who).at(Effect.withstands):
        withstood, who = yield from effect.withstands(rules, who, harm)
        if withstood:
            yield unaffected(who, _AS_NOUNS.get(harm, harm), effect)
            return True, who
    return False, who


def postpone(rules: Ruleset, who: Profile, what: str, harm: Postponed) -> Procedure[tuple[bool, Profile]]:
    """Whether an effect has it wait for the end of the fight. Only someone who is in a fight has a side."""
    for effect in effects_of(rules, who).at(Effect.postpones) if who.side else ():
        waits, who = yield from effect.postpones(rules, who)
        if waits:
            seen = Line(f"{who} fights on through {what}.", Tone.GOOD, audience=who.witnesses)
            told = f"{who} puts off {what} until the fight ends: {effect.label}."
            yield Line(told, Tone.GOOD, audience=who.confidants, otherwise=seen)
            so_far = who.postponed or Postponed()
            conditions = tuple(dict.fromkeys(so_far.conditions + harm.conditions))
            injuries = tuple(dict.fromkeys(so_far.injuries + harm.injuries))
            return True, who.but(postponed=Postponed(so_far.fatigue + harm.fatigue, conditions, injuries))
    return False, who


def inflict(
    rules: Ruleset, who: Profile, condition: Condition, told: Line, rounds: int = UNTIL_REMOVED
) -> Procedure[Profile]:
    """`told` is said only if it takes hold."""
    averted, who = yield from avert(rules, who, condition)
    if condition is Condition.STUNNED and not averted:
        averted, who = yield from postpone(rules, who, "the stun", Postponed())
    if averted:
        return who
    yield told
    return who.suffering(condition, rounds)
