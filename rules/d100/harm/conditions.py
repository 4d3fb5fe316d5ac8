"""Putting a condition on someone who may be immune to it, or may withstand it."""

from rules.d100.character.conditions import UNTIL_REMOVED, Condition
from rules.d100.character.profile import Profile
from rules.d100.effects.effect import Effect
from rules.d100.effects.in_play import effects_of, immunity, unaffected
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.story import Line


def avert(rules: Ruleset, who: Profile, harm: str) -> Procedure[tuple[bool, Profile]]:
    """Whether an effect of theirs keeps it off them, and how trying has left them."""
    if effect := immunity(rules, who, harm):
        yield unaffected(who, harm, effect)
        return True, who
    for effect in effects_of(rules, who).at(Effect.withstands):
        withstood, who = yield from effect.withstands(rules, who, harm)
        if withstood:
            yield unaffected(who, harm, effect)
            return True, who
    return False, who


def inflict(
    rules: Ruleset, who: Profile, condition: Condition, told: Line, rounds: int = UNTIL_REMOVED
) -> Procedure[Profile]:
    """`told` is said only if it takes hold."""
    averted, who = yield from avert(rules, who, condition)
    if averted:
        return who
    yield told
    return who.suffering(condition, rounds)
