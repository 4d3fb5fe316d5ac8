"""What each round brings besides attacks: who goes first, and the saves of the dying."""

from rules.ogres.attack import D20, SUCCESS, chance_with, with_die
from rules.ogres.figure import Figure
from rules.questions import Procedure, roll, together
from rules.record import Record, Refused
from rules.story import Line, Sum, Term, Tone, first_allowed

# Who goes first. A horde rolls once.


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


FIRST_BONUS = 10


def bonus_left(figure: Figure) -> int:
    return FIRST_BONUS - figure.failed_saves


def stabilise(figure: Figure) -> Procedure[Figure]:
    """One round's save."""
    terms = (
        Term("Stabilising", bonus_left(figure), "ogres-stabilising"),
        Term("save bonus", figure.stats.save_bonus),
    )
    total = sum(term.value for term in terms)
    bonus = Sum.of(*terms).but(total=total, chance=chance_with(total))
    thrown = yield from roll("save", figure, "Constitution save: make 20", D20, against=bonus)
    failed = figure.but(failed_saves=figure.failed_saves + 1, next_save=figure.next_save + 1)
    if thrown.total + total >= SUCCESS:
        after, told = figure.but(stable=True), Line(f"{figure} is stable.", Tone.GOOD)
    elif bonus_left(failed):
        after, told = failed, Line(f"{figure} fails. The next save is at +{bonus_left(failed)}.", Tone.BAD)
    else:
        after, told = failed.but(slain=True), Line(f"{figure} fails the last save, and is dead.", Tone.GRAVE)
    told = told.but(dice=thrown)
    yield first_allowed(told.but(sum=with_die(thrown.total, bonus), audience=figure.audience), told)
    return after


def give_medical_help(figure: Figure) -> Procedure[Figure]:
    if not figure.dying:
        raise Refused(f"{figure} is not dying, so there is nothing to stabilise.")
    yield Line(f"{figure} gets medical help, and is stable.", Tone.GOOD)
    return figure.but(stable=True)
