"""Dice, damage formulas, and reading what people type for them."""

import re
from functools import lru_cache
from typing import Self

from rules.record import Record, Refused

BETWEEN_FACES = r"\s,+;.*#"  # a phone's keypad has no space, but a comma or a full stop, or else + * #
MOST_DICE_IN_A_FORMULA = 20
LONGEST_TYPED_ROLL = 4000
_FORMULA = re.compile(r"(?:(\d{0,2})d(\d{1,3}))?((?:^|[+-])\d{1,3})?", re.ASCII)


class Dice(Record, frozen=True):
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    def check(self, faces: tuple[int, ...]) -> None:
        if len(faces) != self.count:
            wanted = "one number" if self.count == 1 else f"{self.count} numbers, one for each die"
            raise Refused(f"This roll is {self}: give {wanted}, not {len(faces)}.")
        for face in faces:
            if not 1 <= face <= self.sides:
                raise Refused(f"A d{self.sides} cannot show {face}: its faces run from 1 to {self.sides}.")

    def read(self, typed: str) -> tuple[int, ...]:
        """The faces in "2 8 10", "2.8.10" or "2+8+10". A d100's "00" is 100, and a d10's "0" is 10."""
        if len(typed) > LONGEST_TYPED_ROLL:
            raise Refused(f"A typed roll is at most {LONGEST_TYPED_ROLL} characters long.")
        # Small dice need no spaces, unless there are only two: then "11" could be their total.
        word = f"[^{BETWEEN_FACES}]" + ("" if self.sides < 10 and self.count > 2 else "+")
        faces = tuple(map(self._face, re.findall(word, typed)))
        if len(faces) == 1 < self.count:
            raise Refused(
                f"This roll is {self}: give {self.count} numbers, one for each die, "
                "with a space, a comma or a full stop between them."
            )
        self.check(faces)
        return faces

    def _face(self, word: str) -> int:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise Refused(f"“{word[:20]}” is not a face of a d{self.sides}: type whole numbers.")
        return self.sides if (self.sides, word) in {(100, "00"), (100, "000"), (10, "0")} else int(word)


D5, D10, D100 = Dice(1, 5), Dice(1, 10), Dice(1, 100)


class Thrown(Record, frozen=True):
    """Dice as they fell."""

    faces: tuple[int, ...]
    sides: int
    typed: bool = False
    counted: bool = False  # only successes were counted, so the faces are stand-ins and are not shown

    @property
    def total(self) -> int:
        return sum(self.faces)


class Formula(Record, frozen=True):
    """Dice and a modifier, such as 1d10+3. A plain number has no dice."""

    dice: Dice
    modifier: int

    @classmethod
    @lru_cache(maxsize=512)
    def read(cls, text: str) -> Self:
        written = re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", " ".join(text.lower().split()))
        compact = re.sub(r" ?([+-]) ?", r"\1", written)
        found = _FORMULA.fullmatch(compact) if compact else None
        if found is None:
            raise Refused(f"“{text[:40]}” is not a damage formula: write it like 1d10+3.")
        count, sides, modifier = found.groups()
        dice = Dice(int(count or 1), int(sides)) if sides else Dice(0, 10)
        if dice.count > MOST_DICE_IN_A_FORMULA or not 2 <= dice.sides <= 100:
            raise Refused(f"A formula has at most {MOST_DICE_IN_A_FORMULA} dice, of 2 to 100 sides.")
        return cls(dice, int(modifier or 0))
