"""A turn is one full action or two halves. The site says when that may be overspent, and never forbids it."""

from collections.abc import Iterator

from rules.d100.conditions import Condition
from rules.d100.profile import Profile
from rules.story import Line, Tone


def turn_warnings(who: Profile, this_round: int) -> Iterator[Line]:
    if Condition.PINNED in who.conditions:
        yield Line("Pinned: only one half action.", Tone.NOTE, audience=who.confidants)
    if 0 < this_round == who.attacked_in:
        text = f"{who} has attacked this round: is a half action left?"
        yield Line(text, Tone.NOTE, audience=who.confidants)
