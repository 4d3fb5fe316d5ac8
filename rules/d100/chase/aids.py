"""What each side may try before the opposed test. An aid lasts for its round."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from rules.d100.chase.field import Field, Runner
from rules.d100.checks.trial import Result, Trial, take_test
from rules.d100.editions import Edition
from rules.dice import D100
from rules.questions import Option, Procedure, choose, together
from rules.record import Record
from rules.story import Line, Term, Tone

NO_AID = "none"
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
    tests: tuple[str, ...]
    difficulty: int = 0
    per_degree: int = 0  # a penalty falls on the other side
    gain: str = ""  # where it is not so much a degree

    @property
    def promise(self) -> str:
        return self.gain or f"{self.per_degree:+} a degree".replace("-", "−")


@lru_cache(maxsize=32)
def ways(numbers: Edition) -> dict[Aid, _Way]:
    shout, navigate = ("command", "intimidate"), ("navigate (surface)", "navigate")
    return {
        Aid.ROUTE: _Way("Plan a route", navigate, per_degree=numbers.route_aid),
        Aid.SHORTCUT: _Way("Spot a shortcut", ("awareness",), per_degree=numbers.shortcut_aid),
        Aid.ACROBATICS: _Way("Vault and weave", ("acrobatics",), per_degree=numbers.acrobatics_aid),
        Aid.OBSTACLE: _Way("Make an obstacle", ("ag", "s"), gain="to slow them"),
        Aid.CLEAR_CROWD: _Way("Clear the crowd", shout, numbers.clear_crowd_test, gain="for your side"),
        Aid.STOP_THEM: _Way("“Stop them!”", shout, numbers.stop_them_test, -numbers.stop_them_aid),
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
    way = ways(field.rules.numbers)[aid]
    return runner.trial(field.counting, way.tests, [Term("difficulty", way.difficulty, "chase_aids")])


def pick_aid(field: Field, runner: Runner, plain: Trial) -> Procedure[Aid | None]:
    """Nothing is told here, so that a pick stays secret until all are in."""
    if runner.gait.automatic:
        return None
    barred = barred_aids(field, runner)
    aids = (
        Option(aid, way.label, way.promise, D100, aid_trial(field, runner, aid).sum)
        for aid, way in ways(field.rules.numbers).items()
        if aid not in barred
    )
    just_run = Option(
        NO_AID, "Just drive" if runner.gait.drives else "Just run", plain.label, D100, plain.sum
    )
    picked = yield from choose(
        "aid", runner.who, "Pick in secret", just_run, *aids, passive=NO_AID, barred=barred
    )
    return None if picked == NO_AID else Aid(picked)


def chase_test(field: Field, runner: Runner, trial: Trial, kind: str = "test") -> Procedure[Result]:
    """With any free re-roll, but no Fate."""
    who = runner.who.but(fate=0)
    result, _ = yield from take_test(field.counting, who, trial, kind, automatic=runner.gait.automatic)
    return result


def try_aid(field: Field, runner: Runner, aid: Aid) -> Procedure[Result]:
    yield Line(f"{runner.who} tries an aid ({ways(field.rules.numbers)[aid].label.lower()}).", Tone.NOTE)
    return (yield from chase_test(field, runner, aid_trial(field, runner, aid), "aid_test"))


def help_from(field: Field, runner: Runner, aid: Aid, result: Result) -> Procedure[Help]:
    countered = yield from together(
        (each.id, _counter(field, each)) for each in hindered(field, runner, aid, result)
    )
    help_ = help_of(field, runner, aid, result, countered)
    if help_.clears_crowd:
        yield Line(f"The crowd parts for {runner.who}.", Tone.GOOD)
    return help_


def hindered(field: Field, runner: Runner, aid: Aid, result: Result) -> list[Runner]:
    """Those who must counter the aid."""
    return field.rivals(runner) if aid is Aid.OBSTACLE and result.success else []


def help_of(field: Field, runner: Runner, aid: Aid, result: Result, countered: Sequence[Result]) -> Help:
    """A failed aid does nothing."""
    way, rivals = ways(field.rules.numbers)[aid], field.rivals(runner)
    if not result.success:
        return Help()
    if aid is Aid.CLEAR_CROWD:
        return Help(clears_crowd=True)
    if aid is Aid.OBSTACLE:
        return Help(
            tuple((rival.id, _obstacle(field, how)) for rival, how in zip(rivals, countered, strict=True))
        )
    term = Term(way.label.lower(), way.per_degree * result.degrees, "chase_aids")
    return Help(tuple((each.id, term) for each in (rivals if way.per_degree < 0 else [runner])))


def counter_trial(field: Field, pursuer: Runner) -> Trial:
    trial = pursuer.trial(field.counting, ("athletics", "acrobatics"))
    return trial.but(label=f"{trial.label} past the obstacle")


def _counter(field: Field, pursuer: Runner) -> Procedure[Result]:
    return chase_test(field, pursuer, counter_trial(field, pursuer), "counter")


def _obstacle(field: Field, counter: Result) -> Term:
    """An obstacle costs for each degree of failure, and gains for each from the fourth of success."""
    degrees = max(0, counter.degrees - COUNTER_GAINS_FROM + 1) if counter.success else -counter.degrees
    return Term("obstacle", field.rules.numbers.obstacle_aid * degrees, "chase_aids")
