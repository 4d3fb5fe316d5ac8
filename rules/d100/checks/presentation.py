"""What fine clothes and a disguise are worth."""

from rules.d100.character.profile import Profile, plain
from rules.d100.editions import GameLine
from rules.story import Term

FINE_DISGUISE_FROM = 3


def looks_matter(test: str) -> bool:
    return plain(test.partition("(")[0]) in {"charm", "deceive"}


def disguise_bonus(numbers: GameLine, degrees: int) -> int:
    return numbers.fine_disguise if degrees >= FINE_DISGUISE_FROM else numbers.fair_disguise


def presentation(numbers: GameLine, who: Profile, test: str, *, clothes_count: bool) -> list[Term]:
    """A disguise or fine clothes, never both. Clothes count with an NPC who cares and is not hostile."""
    if not looks_matter(test):
        return []
    clothes = numbers.fine_clothes if who.fine_clothes and clothes_count else 0
    if who.disguise >= clothes:
        return [Term("disguise", who.disguise, "disguise")]
    return [Term("fine clothes", clothes, "disguise")]
