"""Qualities that change a Parry, made with the weapon or against it."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Attack
from rules.d100.qualities.quality import Quality
from rules.story import Term


class Defensive(Quality):
    TO_HIT = -10
    to_parry = 15

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        yield Term("Defensive", self.TO_HIT, "qualities")


class Balanced(Quality):
    to_parry = 10


class Unbalanced(Quality):
    to_parry = -10


class Unwieldy(Quality):
    can_parry = False


class Flexible(Quality):
    can_be_parried = False
