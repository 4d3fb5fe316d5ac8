"""A character from a file, as this site takes them in."""

from campaign.readers.haul import Find
from rules.d100.bonuses import base_bonus, bonus
from rules.d100.lines import Daemonic
from rules.d100.profile import Characteristic, Kind, Profile, Reacts
from rules.d100.ruleset import Ruleset


def arriving(rules: Ruleset, find: Find) -> Profile:
    """In no fight, and with the standing orders of a new character unless the file has its own."""
    assert find.character is not None
    who = find.character.without_fight_state().but(id="")
    if find.exported:
        return who
    return as_kind(who.but(swaps_die=True, daemonic=_daemonic(rules, who)), who.kind)


def _daemonic(rules: Ruleset, who: Profile) -> int:
    """A bare "Daemonic", or "Daemonic (TB 8)", is read as what it adds. Deathwatch needs the multiplier."""
    numbers, natural = rules.numbers, base_bonus(who, Characteristic.T)
    if (
        numbers.unnatural_multiplies
        and numbers.daemonic is Daemonic.TIMES_RATING
        and 0 < natural <= who.daemonic
    ):
        return max(2, (natural + who.daemonic) // bonus(rules, who, Characteristic.T))
    return who.daemonic


def as_kind(who: Profile, kind: Kind) -> Profile:
    if kind is not Kind.PC:
        return who.but(kind=kind, reacts=Reacts.ALWAYS)
    as_printed = who.printed_wounds or who.wounds
    return who.but(kind=kind, reacts=Reacts.ASK, wounds=as_printed, printed_wounds=None)
