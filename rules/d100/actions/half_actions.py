"""A turn is one full action or two halves. The site counts them and warns, but never forbids."""

from collections.abc import Iterator

from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile
from rules.d100.character.uses import HALF_ACTIONS
from rules.d100.editions import Edition
from rules.d100.effects.effect import Effect
from rules.d100.effects.in_play import Effects, effects_of
from rules.d100.ruleset import Ruleset
from rules.story import Line, Tone, counted

HALF, FULL = 1, 2


def halves_for(rules: Ruleset, who: Profile, action: str, halves: int, effects: Effects | None = None) -> int:
    """What an action takes them, that usually takes `halves`. Give `effects` if a weapon's count too."""
    for each in (effects or effects_of(rules, who)).at(Effect.halves):
        halves = each.halves(rules, who, action, halves)
    return halves


def after_acting(who: Profile, this_round: int, halves: int) -> Profile:
    return who.using(HALF_ACTIONS, this_round, halves)


def halves_left(numbers: Edition, who: Profile, this_round: int) -> int:
    whole = numbers.pinned_halves if Condition.PINNED in who.conditions else numbers.turn_halves
    return max(0, whole - who.used(HALF_ACTIONS, this_round))


def overspending(numbers: Edition, who: Profile, this_round: int, halves: int) -> Iterator[Line]:
    """A warning, if that many halves are more than the turn has left."""
    pinned = Condition.PINNED in who.conditions
    if halves > (left := halves_left(numbers, who, this_round)):
        has = counted(left, "half action") if left else "no half action"
        text = f"{who}{' is Pinned, and' if pinned else ''} has {has} left this turn. This takes {halves}."
        yield Line(text, Tone.NOTE, audience=who.confidants)
