"""The end of a shooting phase."""

from rules.dice import Dice
from rules.questions import Procedure, roll, together
from rules.record import Record
from rules.sides import Side
from rules.story import Line, Tone

TWO_D6, DOUBLE_ONE = Dice(2, 6), 2


class Shaken(Record, frozen=True):
    id: str
    name: str
    side: Side
    leadership: int


class PhaseEnd(Record, frozen=True):
    active: Side
    shaken: tuple[Shaken, ...]


def must_test(began: int, standing: int) -> bool:
    """A quarter or more of the models that began the phase are lost, and someone is left to run."""
    return standing > 0 and 4 * (began - standing) >= began


def morale(end: PhaseEnd) -> Procedure[list[str]]:
    """The units that fall back."""
    if not end.shaken:
        yield Line("No unit has to test Morale.")
    held = yield from together((unit.id, _holds(unit)) for unit in end.shaken)
    return [unit.id for unit, holds in zip(end.shaken, held, strict=True) if not holds]


def _holds(unit: Shaken) -> Procedure[bool]:
    thrown = yield from roll(
        "morale", unit.side, f"Morale for {unit.name}: {unit.leadership} or less", TWO_D6
    )
    holds = thrown.total <= max(unit.leadership, DOUBLE_ONE)
    text = f"{unit.name}: {thrown.total} against Leadership {unit.leadership}. The unit "
    yield Line(text + ("holds." if holds else "falls back."), Tone.GOOD if holds else Tone.BAD, dice=thrown)
    return holds
