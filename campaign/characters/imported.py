"""A character from a file, as this site takes them in."""

from campaign.readers.haul import Find
from rules.d100.profile import Kind, Profile, Reacts


def arriving(find: Find) -> Profile:
    """In no fight, and with the standing orders of a new character unless the file has its own."""
    assert find.character is not None
    who = find.character.without_fight_state().but(id="")
    return who if find.exported else as_kind(who.but(swaps_die=True), who.kind)


def as_kind(who: Profile, kind: Kind) -> Profile:
    if kind is not Kind.PC:
        return who.but(kind=kind, reacts=Reacts.ALWAYS)
    as_printed = who.printed_wounds or who.wounds
    return who.but(kind=kind, reacts=Reacts.ASK, wounds=as_printed, printed_wounds=None)
