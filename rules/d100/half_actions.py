"""A turn is one full action or two halves. The site counts them and warns, but never forbids."""

from collections.abc import Iterator

from rules.d100.conditions import Condition
from rules.d100.lines import GameLine
from rules.d100.profile import Profile
from rules.story import Line, Tone, counted

HALF, FULL = 1, 2
_MOST_COUNTED = 99


def halves_used(who: Profile, this_round: int) -> int:
    """Nothing is counted in round 0, which is outside a fight or before initiative."""
    return who.halves_used if 0 < this_round == who.acted_in else 0


def after_acting(who: Profile, this_round: int, halves: int) -> Profile:
    if not (this_round and halves):
        return who
    return who.but(acted_in=this_round, halves_used=min(_MOST_COUNTED, halves_used(who, this_round) + halves))


def overspending(numbers: GameLine, who: Profile, this_round: int, halves: int) -> Iterator[Line]:
    """A warning, if that many halves are more than the turn has left."""
    pinned = Condition.PINNED in who.conditions
    left = max(0, (numbers.pinned_halves if pinned else numbers.turn_halves) - halves_used(who, this_round))
    if halves > left:
        has = counted(left, "half action") if left else "no half action"
        text = f"{who}{' is Pinned, and' if pinned else ''} has {has} left this turn. This takes {halves}."
        yield Line(text, Tone.NOTE, audience=who.confidants)
