"""Qualities that change a Parry, made with the weapon or against it."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Attack
from rules.d100.editions import GameLine
from rules.d100.effects.qualities.quality import Quality
from rules.story import Term


class Defensive(Quality):
    def to_parry(self, numbers: GameLine) -> int:
        return numbers.defensive_parry

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        yield Term("Defensive", attack.rules.numbers.defensive, "qualities")


class Balanced(Quality):
    def to_parry(self, numbers: GameLine) -> int:
        return numbers.balanced_parry


class Unbalanced(Quality):
    def to_parry(self, numbers: GameLine) -> int:
        return numbers.unbalanced_parry


class Unwieldy(Quality):
    can_parry = False


class Flexible(Quality):
    can_be_parried = False
