"""How much Corruption an NPC starts with."""

from collections.abc import Iterable

from rules.dice import Dice
from rules.record import Record, Refused


class Span(Record, frozen=True):
    least: int
    most: int

    def __str__(self) -> str:
        return str(self.most) if self.least == self.most else f"{self.least}–{self.most}"

    @property
    def die(self) -> Dice:
        """One face for each value, so that all are as likely."""
        return Dice(1, self.most - self.least + 1)

    def at(self, face: int) -> int:
        return self.least + face - 1

    def check(self, points: int) -> None:
        if not self.least <= points <= self.most:
            raise Refused(
                f"Such an NPC has {self} Corruption, not {points}. Leave it blank, or untick the row."
            )


class Row(Record, frozen=True):
    label: str
    span: Span


ROWS = {
    "untouched": Row("Imperial, or untouched xenos", Span(0, 20)),
    "touched": Row("Chaos-touched xenos, or mutant outside a cult", Span(30, 50)),
    "troop": Row("Chaos Troop", Span(40, 40)),
    "elite": Row("Chaos Elite", Span(60, 60)),
    "mutant": Row("Chaos mutant", Span(80, 80)),
    "master": Row("Chaos Master", Span(90, 90)),
    "daemon": Row("Daemon, prince or minor god", Span(100, 100)),
}


def span_of(rows: Iterable[str]) -> Span:
    """Where several rows fit, the highest holds."""
    spans = [ROWS[row].span for row in rows]
    return Span(max(span.least for span in spans), max(span.most for span in spans))
