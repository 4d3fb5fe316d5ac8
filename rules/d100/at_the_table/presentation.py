"""What fine clothes and a disguise are worth."""

from rules.d100.profile import Profile, plain
from rules.story import Term

FINE_CLOTHES = 10
FAIR_DISGUISE, FINE_DISGUISE, FINE_DISGUISE_FROM = 10, 20, 3


def looks_matter(test: str) -> bool:
    return plain(test.partition("(")[0]) in {"charm", "deceive"}


def disguise_bonus(degrees: int) -> int:
    return FINE_DISGUISE if degrees >= FINE_DISGUISE_FROM else FAIR_DISGUISE


def presentation(who: Profile, test: str, *, clothes_count: bool) -> list[Term]:
    """A disguise or fine clothes, never both. Clothes count with an NPC who cares and is not hostile."""
    if not looks_matter(test):
        return []
    clothes = FINE_CLOTHES if who.fine_clothes and clothes_count else 0
    if who.disguise >= clothes:
        return [Term("disguise", who.disguise, "disguise")]
    return [Term("fine clothes", clothes, "disguise")]
