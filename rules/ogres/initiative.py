"""Who goes first. A horde rolls once."""

from rules.ogres.attack import D20
from rules.ogres.figure import Figure
from rules.questions import Procedure, roll, together
from rules.record import Record
from rules.story import Line, first_allowed


class Rollers(Record, frozen=True):
    figures: tuple[Figure, ...]


def initiative(leaders: tuple[Figure, ...]) -> Procedure[dict[str, int]]:
    """Each figure's score, by its key."""
    scores = yield from together((f"by{each.key}", _roll(each)) for each in leaders)
    return {each.key: score for each, score in zip(leaders, scores, strict=True)}


def _roll(figure: Figure) -> Procedure[int]:
    name = figure.horde or str(figure)
    thrown = yield from roll("initiative", figure, f"Initiative for {name}", D20)
    score = thrown.total + figure.stats.initiative_bonus
    told = Line(f"{name} acts on {score}.")
    yield first_allowed(told.but(dice=thrown, audience=figure.audience), told)
    return score
