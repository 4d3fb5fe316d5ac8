"""One character in several unfinished actions. Fate and a reaction are spent when chosen, and only once."""

from collections.abc import Sequence

from rules.d100.profile import Profile
from rules.questions import Spent

FATE, REACTION = "fate", "reaction"


def available(
    who: Profile, earlier: Profile | None, this_round: int, here: Sequence[Spent], elsewhere: Sequence[Spent]
) -> Profile:
    """As one action finds them: without what others have spent, and with what it has spent itself.

    `earlier` is how it found them before. That still holds of its own round, once a later one has begun.
    """
    point, reaction = Spent(who.id, FATE), Spent(who.id, REACTION, this_round)
    who = who.but(fate=max(who.fate - elsewhere.count(point), here.count(point)))
    if not this_round:
        return who
    if earlier and who.acted_in > this_round:
        who = who.but(acted_in=earlier.acted_in, halves_used=earlier.halves_used)
    if earlier and who.attacked_in > this_round:
        who = who.but(attacked_in=earlier.attacked_in)
    if earlier and who.reacted_in > this_round:
        who = who.but(reacted_in=earlier.reacted_in)
    if reaction in here:
        return who.but(reacted_in=0)
    return who.but(reacted_in=this_round) if reaction in elsewhere else who


def settled_up(after: Profile, found: Profile, live: Profile, this_round: int) -> Profile:
    """What to store. The action pays for only what it spent, and leaves a later round's marks alone."""
    fate = max(0, live.fate + after.fate - found.fate)
    burned = after.fate_threshold < live.fate_threshold
    after = after.but(fate=min(fate, after.fate_threshold) if burned else fate)
    if live.acted_in > this_round:
        after = after.but(acted_in=live.acted_in, halves_used=live.halves_used)
    if live.attacked_in > this_round:
        after = after.but(attacked_in=live.attacked_in)
    if live.reacted_in > this_round or after.reacted_in == found.reacted_in:
        after = after.but(reacted_in=live.reacted_in)
    return after
