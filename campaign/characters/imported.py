"""A character from a file, as this site takes them in."""

from campaign.imports.readers.parsed import Find
from rules.d100.character.bonuses import base_bonus, bonus
from rules.d100.character.profile import Characteristic, Kind, Profile, Reacts
from rules.d100.editions import Daemonic
from rules.d100.ruleset import Ruleset

DOUBLES = 2  # the least that a Daemonic rating multiplies by
MOST_UNNATURAL = 99


def arriving(rules: Ruleset, find: Find) -> Find:
    """In no fight, and with the standing orders of a new character unless the file has its own."""
    assert find.character is not None
    who, rounded = _unnatural(rules, find.character.without_fight_state().but(id=""), find.unnatural_adds)
    who, doubt = _daemonic(rules, who, exported=find.exported)
    return find.but(
        character=who if find.exported else as_kind(who.but(swaps_die=True), who.kind),
        warnings=(*find.warnings, *rounded, *filter(None, [doubt])),
    )


def _unnatural(rules: Ruleset, who: Profile, adds: dict[str, int]) -> tuple[Profile, list[str]]:
    """With the ratings that give the printed bonuses in this line. Also warns of any that only come near."""
    rounded = []
    for key, added in adds.items():
        each = Characteristic(key)
        natural, rating = base_bonus(who, each), added
        if rules.numbers.unnatural_multiplies:
            rating = max(DOUBLES, 1 + round(added / max(natural, 1))) if added else 1
        who = who.but(unnatural=who.unnatural | {each: min(rating, MOST_UNNATURAL)})
        if (now := bonus(rules, who, each)) != natural + added:
            rounded.append(
                f"No Unnatural rating gives a {each.label} Bonus of {natural + added} here, so it is {now}."
            )
    return who, rounded


def _daemonic(rules: Ruleset, who: Profile, *, exported: bool) -> tuple[Profile, str]:
    """A bare "Daemonic", or "Daemonic (TB 8)", is read as what it adds. Deathwatch needs the multiplier.

    Also gives a warning, wherever the rating might have been meant the other way.
    """
    numbers, natural, rating = rules.numbers, base_bonus(who, Characteristic.T), who.daemonic
    if not (numbers.unnatural_multiplies and numbers.daemonic is Daemonic.TIMES_RATING) or rating <= DOUBLES:
        return who, ""
    if exported:  # its file does not say which line it was written for
        return who, f"Daemonic {rating} multiplies TB by {rating} here. If it should only double, make it 2."
    if not 0 < natural <= rating:
        return who, ""
    times = max(DOUBLES, (natural + rating) // bonus(rules, who, Characteristic.T))
    return who.but(daemonic=times), (
        f"Daemonic was read as adding {rating} to TB {natural}, so its rating here is {times}. "
        f"If it should multiply TB by {rating}, make it {rating}."
    )


def as_kind(who: Profile, kind: Kind) -> Profile:
    if kind is not Kind.PC:
        return who.but(kind=kind, reacts=Reacts.ALWAYS)
    as_printed = who.printed_wounds or who.wounds
    return who.but(kind=kind, reacts=Reacts.ASK, wounds=as_printed, printed_wounds=None)
