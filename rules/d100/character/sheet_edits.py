"""What follows from Wounds or gear being set on a sheet, rather than in play."""

from rules.d100.character.gear import Item, ItemKind
from rules.d100.character.profile import Profile
from rules.d100.character.starting_wounds import adversary_wounds, starting_sum, with_wounds
from rules.d100.house_rules import Switch
from rules.d100.ruleset import Ruleset
from rules.dice import D5, Thrown
from rules.story import Line, Tone


def influence_name(rules: Ruleset) -> str:
    return "Infamy" if rules.line == "bc" else "Influence"


def raised_by_size(rules: Ruleset, who: Profile, printed: int) -> Profile:
    """An NPC who was raised stays so until the GM says otherwise, even once the rule is switched off."""
    if who.printed_wounds:
        rules = rules.but(house_rules=rules.house_rules | {Switch.ADVERSARY_WOUNDS})
    raised = adversary_wounds(rules, who.but(printed_wounds=printed))
    return with_wounds(who, raised.wounds).but(printed_wounds=printed)


def starting_afresh(rules: Ruleset, who: Profile, background: int, die: Thrown) -> tuple[Profile, Line]:
    """Starting Wounds from a die that has already been thrown."""
    wounds, over = starting_sum(rules, who, background, die.total)
    text = f"Starting Wounds: {wounds.total}{', held at the ceiling' if over else ''}."
    after = with_wounds(who, wounds.total, held_back=over).but(best_toughness_bonus=0)
    return after, Line(text, Tone.GOOD, die, wounds, audience=who.confidants)


def starting_span(rules: Ruleset, who: Profile, background: int) -> tuple[int, int]:
    """The fewest and the most Wounds that the die could give."""
    fewest, most = (starting_sum(rules, who, background, face)[0].total for face in (1, D5.sides))
    return fewest, most


def with_gear(who: Profile, gear: tuple[Item, ...]) -> Profile:
    """A weapon whose special ammunition has left the sheet goes back to ordinary rounds."""
    kept = {item.name for item in gear if item.kind is ItemKind.AMMUNITION}
    weapons = tuple(each if each.ammunition in kept else each.but(ammunition="") for each in who.weapons)
    return who.but(gear=gear, weapons=weapons)
