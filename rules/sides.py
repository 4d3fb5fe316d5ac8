"""The two sides of a miniatures game."""

from rules.record import Record


class Side(Record, frozen=True):
    """Someone who can be asked: whoever holds the seat commands the side, or else the GM does."""

    label: str
    seat: str

    def __str__(self) -> str:
        return self.label
