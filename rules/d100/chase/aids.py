"""What each side may try before the opposed test. An aid lasts for its round."""

from enum import StrEnum

from rules.d100.chase.field import Field, Runner
from rules.d100.testing import Result, Trial, roll_test
from rules.dice import D100
from rules.questions import Option, Procedure, choose, together
from rules.record import Record
from rules.story import Line, Term, Tone

NO_AID = "none"
PER_DEGREE_OF_COUNTER = 5
COUNTER_GAINS_FROM = 4


class Aid(StrEnum):
    ROUTE = "route"
    SHORTCUT = "shortcut"
    ACROBATICS = "acrobatics"
    OBSTACLE = "obstacle"
    CLEAR_CROWD = "clear_crowd"
    STOP_THEM = "stop_them"


class _Way(Record, frozen=True):
    label: str
    promise: str
    tests: tuple[str, ...]
    difficulty: int = 0
    per_degree: int = 0  # a penalty falls on the other side


_SHOUT = ("command", "intimidate")
WAYS = {
    Aid.ROUTE: _Way("Plan a route", "+10 a degree", ("navigate (surface)", "navigate"), per_degree=10),
    Aid.SHORTCUT: _Way("Spot a shortcut", "+5 a degree", ("awareness",), per_degree=5),
    Aid.ACROBATICS: _Way("Vault and weave", "+5 a degree", ("acrobatics",), per_degree=5),
    Aid.OBSTACLE: _Way("Make an obstacle", "to slow them", ("ag", "s")),
    Aid.CLEAR_CROWD: _Way("Clear the crowd", "for your side", _SHOUT, -10),
    Aid.STOP_THEM: _Way("“Stop them!”", "−10 a degree", _SHOUT, -30, per_degree=-10),
}


class Help(Record, frozen=True):
    """What an aid came to: terms for runners' opposed tests, by id."""

    terms: tuple[tuple[str, Term], ...] = ()
    clears_crowd: bool = False


def barred_aids(field: Field, runner: Runner) -> dict[str, str]:
    barred: dict[str, str] = {}
    if not runner.fleeing:
        barred[Aid.OBSTACLE] = "Only the quarry can make an obstacle: it has to be left behind."
    if field.course.crowd is None:
        barred[Aid.CLEAR_CROWD] = barred[Aid.STOP_THEM] = "That aid needs a crowd, and this chase has none."
    return barred


def aid_trial(field: Field, runner: Runner, aid: Aid) -> Trial:
    """Speed, terrain and the crowd never touch an aid."""
    way = WAYS[aid]
    return runner.trial(field.counting, way.tests, [Term("difficulty", way.difficulty, "chase_aids")])


def pick_aid(field: Field, runner: Runner, plain: Trial) -> Procedure[Aid | None]:
    """Nothing is told here, so that a pick stays secret until all are in."""
    if runner.gait.automatic:
        return None
    barred = barred_aids(field, runner)
    aids = (
        Option(aid, way.label, way.promise, D100, aid_trial(field, runner, aid).sum)
        for aid, way in WAYS.items()
        if aid not in barred
    )
    just_run = Option(
        NO_AID, "Just drive" if runner.gait.drives else "Just run", plain.label, D100, plain.sum
    )
    picked = yield from choose(
        "aid", runner.who, "Pick in secret", just_run, *aids, passive=NO_AID, barred=barred
    )
    return None if picked == NO_AID else Aid(picked)


def try_aid(field: Field, runner: Runner, aid: Aid) -> Procedure[Result]:
    yield Line(f"{runner.who} tries an aid ({WAYS[aid].label.lower()}).", Tone.NOTE)
    return (yield from roll_test(field.counting, runner.who, aid_trial(field, runner, aid), "aid_test"))


def help_from(field: Field, runner: Runner, aid: Aid, result: Result) -> Procedure[Help]:
    """A failed aid does nothing."""
    way, rivals = WAYS[aid], field.rivals(runner)
    if not result.success:
        return Help()
    if aid is Aid.CLEAR_CROWD:
        yield Line(f"The crowd parts for {runner.who}.", Tone.GOOD)
        return Help(clears_crowd=True)
    if aid is Aid.OBSTACLE:
        terms = yield from together((rival.id, _counter(field, rival)) for rival in rivals)
        return Help(tuple(zip((rival.id for rival in rivals), terms, strict=True)))
    term = Term(way.label.lower(), way.per_degree * result.degrees, "chase_aids")
    return Help(tuple((each.id, term) for each in (rivals if way.per_degree < 0 else [runner])))


def _counter(field: Field, pursuer: Runner) -> Procedure[Term]:
    """An obstacle costs 5 a degree of failure, and gains 5 a degree from the fourth of success."""
    trial = pursuer.trial(field.counting, ("athletics", "acrobatics"))
    trial = trial.but(label=f"{trial.label} past the obstacle")
    result = yield from roll_test(
        field.counting, pursuer.who, trial, "counter", automatic=pursuer.gait.automatic
    )
    degrees = max(0, result.degrees - COUNTER_GAINS_FROM + 1) if result.success else -result.degrees
    return Term("obstacle", PER_DEGREE_OF_COUNTER * degrees, "chase_aids")
