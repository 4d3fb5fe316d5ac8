"""The two sides of a miniatures game."""

from rules.ids import Key
from rules.record import Record


class Side(Record, frozen=True):
    """Someone who can be asked: whoever holds the seat commands the side, or else the GM does."""

    label: str
    seat: Key

    def __str__(self) -> str:
        return self.label
