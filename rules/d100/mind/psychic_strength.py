"""How hard a psyker may draw on a power, and what each choice gains and risks."""

from enum import StrEnum

from rules.d100.character.profile import Profile
from rules.d100.editions import PsychicStyle
from rules.d100.ruleset import Ruleset
from rules.dice import Dice
from rules.record import Record
from rules.story import Term

RULE = "psychic_tests"
OMINOUS_FACE = 9


class Level(StrEnum):
    FETTERED = "fettered"
    UNFETTERED = "unfettered"
    PUSHED = "pushed"


class Risk(StrEnum):
    NEVER = "no phenomena"
    DOUBLES = "phenomena on doubles"
    ALL_BUT_DOUBLES = "phenomena except on doubles"
    ALWAYS = "always phenomena"
    A_NINE = "phenomena on any 9"

    def comes_true(self, faces: tuple[int, ...]) -> bool:
        doubles = faces[0] // 10 % 10 == faces[0] % 10  # 100 is read as 00
        return {
            Risk.NEVER: False,
            Risk.DOUBLES: doubles,
            Risk.ALL_BUT_DOUBLES: not doubles,
            Risk.ALWAYS: True,
            Risk.A_NINE: OMINOUS_FACE in faces,
        }[self]


class Strength(Record, frozen=True):
    """The points of psy rating that are used, and how."""

    style: PsychicStyle
    level: Level
    rating: int

    @property
    def key(self) -> str:
        return f"{self.level}-{self.rating}"

    @property
    def label(self) -> str:
        if self.style is PsychicStyle.THRESHOLD:
            return str(self.dice)
        if self.style is PsychicStyle.HELD_OR_PUSHED and self.level is Level.UNFETTERED:
            return f"Rating {self.rating}"
        if self.level is Level.PUSHED:
            return f"Push to {self.rating}"
        return f"{self.level.capitalize()} {self.rating}"

    @property
    def dice(self) -> Dice:
        """What is thrown against a threshold."""
        return Dice(self.rating, 10)

    @property
    def risk(self) -> Risk:
        if self.style is PsychicStyle.THRESHOLD:
            return Risk.A_NINE
        if self.level is Level.PUSHED:
            return Risk.ALWAYS if self.style is PsychicStyle.FETTERED else Risk.ALL_BUT_DOUBLES
        return Risk.NEVER if self.level is Level.FETTERED else Risk.DOUBLES

    def term(self, rules: Ruleset, who: Profile) -> Term:
        """What it does to a d100 test."""
        each, held_back = rules.numbers.psy_per_point, who.psy_rating - self.rating
        if self.style is PsychicStyle.FETTERED:
            return Term("psy rating", self.rating * each, RULE)
        return Term("held back" if held_back > 0 else "pushed", held_back * each, RULE)


def full_strength(rules: Ruleset, who: Profile) -> Strength:
    return Strength(rules.numbers.psychic_style, Level.UNFETTERED, who.psy_rating)


def strengths(rules: Ruleset, who: Profile) -> list[Strength]:
    """Every choice, weakest first."""
    full, rating = full_strength(rules, who), who.psy_rating
    if not rating:
        return []
    lesser = [full.but(rating=used) for used in range(1, rating)]
    pushed = [
        full.but(level=Level.PUSHED, rating=rating + more) for more in range(1, rules.numbers.most_pushed + 1)
    ]
    match full.style:
        case PsychicStyle.HELD_OR_PUSHED:
            return [*lesser, full, *pushed]
        case PsychicStyle.FETTERED:
            return [full.but(level=Level.FETTERED, rating=(rating + 1) // 2), full, *pushed]
        case PsychicStyle.THRESHOLD:
            return [*lesser, full]
