"""Who is in a chase, on what terms, and how each pursuit stands."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import cycle
from typing import Annotated

from msgspec import Meta

from rules.d100.character.bonuses import movement
from rules.d100.character.profile import Profile
from rules.d100.checks.trial import Trial, best_trial
from rules.d100.ruleset import Ruleset
from rules.d100.vehicles.driving import DRIVING, driving_trial
from rules.ids import Key
from rules.record import Record
from rules.story import Line, Picture, Term, Tone

Modifier = Annotated[int, Meta(ge=-100, le=100)]
MOST_POINTS = 10


class Baseline(StrEnum):
    ATHLETICS = "athletics"
    ACROBATICS = "acrobatics"


class Course(Record, frozen=True):
    """The GM's terms for a chase."""

    points: Annotated[int, Meta(ge=0, le=MOST_POINTS)] = 3  # 0: no tally, and the GM calls the end
    baseline: Baseline = Baseline.ATHLETICS
    crowd: Modifier | None = None
    pursuer_terrain: Modifier = 0
    quarry_terrain: Modifier = 0
    leaps: bool = True  # winning by four degrees scores twice
    stumbles: bool = True  # failing by four degrees loses a point


class Gait(Record, frozen=True):
    """How someone runs."""

    drives: bool = False
    half_move: Annotated[int, Meta(ge=0, le=999)] | None = None  # a vehicle's, in place of their own
    automatic: bool = False  # takes no aid, and the site rolls
    always_offer_fate: bool = False  # otherwise a re-roll is offered only when the chase hangs on it


class Runner(Record, frozen=True):
    who: Profile
    fleeing: bool
    gait: Gait = Gait()

    @property
    def id(self) -> str:
        return self.who.id

    @property
    def on_wheels(self) -> bool:
        return self.gait.drives or self.who.driving or bool(self.who.vehicle)

    def trial(self, rules: Ruleset, tests: Iterable[str], modifiers: Iterable[Term] = ()) -> Trial:
        """The best of these tests. A driver tests Operate where a runner would use their legs."""
        if self.who.vehicle or self.who.driving:
            terms = list(modifiers)
            each = (
                driving_trial(rules, self.who, terms)
                if test in set(Baseline)
                else best_trial(rules, self.who, [test], terms)
                for test in tests
            )
            return max(each, key=lambda trial: trial.sum.total)
        legs = set(Baseline) if self.gait.drives else set()
        names = [name for test in tests for name in (DRIVING if test in legs else (test,))]
        return best_trial(rules, self.who, names, modifiers)

    def half_move(self, rules: Ruleset) -> int:
        return movement(rules, self.who).half if self.gait.half_move is None else self.gait.half_move


class Ending(StrEnum):
    NOT_YET = ""
    CAUGHT = "caught"  # and the pursuer has yet to act
    CORNERED = "cornered"
    ESCAPED = "escaped"
    ABANDONED = "abandoned"
    SURRENDERED = "surrendered"
    FIGHT = "fight"


class Pursuit(Record, frozen=True):
    """One pursuer's tally against their quarry."""

    pursuer: Key
    quarry: Key = ""  # until they pick
    pursuer_points: int = 0
    quarry_points: int = 0
    ending: Ending = Ending.NOT_YET

    @property
    def live(self) -> bool:
        return self.ending is Ending.NOT_YET

    def involves(self, runner: str) -> bool:
        return runner in (self.pursuer, self.quarry)


class Field(Record, frozen=True):
    """A chase at the start of a round."""

    rules: Ruleset
    course: Course
    runners: tuple[Runner, ...]
    pursuits: tuple[Pursuit, ...]
    round: int = 1

    @property
    def counting(self) -> Ruleset:
        return self.rules.as_dark_heresy_2

    def runner(self, key: str) -> Runner:
        return next(runner for runner in self.runners if runner.id == key)

    @property
    def running(self) -> list[Runner]:
        return [runner for runner in self.runners if self.pursuits_of(runner)]

    def pursuits_of(self, runner: Runner) -> list[Pursuit]:
        return [pursuit for pursuit in self.pursuits if pursuit.live and pursuit.involves(runner.id)]

    def rivals(self, runner: Runner) -> list[Runner]:
        return [
            self.runner(each.pursuer if runner.fleeing else each.quarry) for each in self.pursuits_of(runner)
        ]


def fastest(rules: Ruleset, course: Course, group: Iterable[Runner]) -> Runner:
    """A group of NPCs may run as one, on its best."""
    return max(
        group, key=lambda each: (each.trial(rules, [course.baseline]).sum.total, each.half_move(rules))
    )


def stop(
    pursuits: Iterable[Pursuit], runner: str, quarries: Sequence[str], *, to_fight: bool
) -> tuple[Pursuit, ...]:
    """Either side may stop at any time: to give up, or to turn and fight."""
    fleeing = runner in quarries
    ending = Ending.FIGHT if to_fight else Ending.SURRENDERED if fleeing else Ending.ABANDONED
    pursuits = list(pursuits)
    if not all(each.quarry for each in pursuits):
        # Nobody has picked yet, so they spread out, and the first meets whoever has stopped.
        order = cycle(sorted(quarries, key=lambda quarry: quarry != runner))
        pursuits = [each.but(quarry=each.quarry or next(order)) for each in pursuits]
    return tuple(
        each.but(ending=ending) if each.live and each.involves(runner) else each for each in pursuits
    )


def decide(pursuits: Iterable[Pursuit], endings: dict[str, Ending]) -> tuple[Pursuit, ...]:
    """End pursuits, by pursuer. A quarry who is caught by one is cornered by the rest."""
    decided = [
        each.but(ending=endings.get(each.pursuer, each.ending)) if each.live else each for each in pursuits
    ]
    caught = {each.quarry for each in decided if each.ending is Ending.CAUGHT}
    return tuple(
        each.but(ending=Ending.CORNERED) if each.live and each.quarry in caught else each for each in decided
    )


OPENING_GAP, WIDEST_GAP = 3, 6  # in the track's own paces, which are no distance in the game

_ENDINGS = {
    Ending.CAUGHT: "{pursuer} catches {quarry}: they are 6 m apart.",
    Ending.CORNERED: "{pursuer} has run {quarry} down.",
    Ending.ESCAPED: "{quarry} loses {pursuer}.",
    Ending.ABANDONED: "{pursuer} gives up the chase.",
    Ending.SURRENDERED: "{quarry} gives up to {pursuer}.",
    Ending.FIGHT: "{pursuer} and {quarry} come to blows.",
}


def gap(course: Course, pursuit: Pursuit) -> int:
    """Never nothing until the quarry is run down, nor the whole track until it is away."""
    if pursuit.ending in {Ending.ESCAPED, Ending.ABANDONED}:
        return WIDEST_GAP
    if not pursuit.live:
        return 0
    lead = (pursuit.quarry_points - pursuit.pursuer_points) * OPENING_GAP / (course.points or OPENING_GAP)
    return max(1, min(WIDEST_GAP - 1, OPENING_GAP + round(lead)))


def standing(
    course: Course, pursuit: Pursuit, pursuer: str, quarry: str, wheels: tuple[bool, bool] = (False, False)
) -> Line:
    """`wheels` says which of the two is drawn as a vehicle."""
    lead = pursuit.quarry_points - pursuit.pursuer_points
    if not pursuit.live:
        text = _ENDINGS[pursuit.ending].format(pursuer=pursuer, quarry=quarry)
    elif course.points:
        scores = f"{pursuer} has {pursuit.pursuer_points}, {quarry} has {pursuit.quarry_points}"
        text = f"{scores}: first to {course.points}."
    else:
        text = (
            f"{quarry} is pulling away from {pursuer}." if lead > 0 else f"{pursuer} is closing on {quarry}."
        )
        text = text if lead else f"{pursuer} keeps pace with {quarry}."
    tallies = [
        [at < points for at in range(course.points)]
        for points in (pursuit.pursuer_points, pursuit.quarry_points)
    ]
    track = {"gap": gap(course, pursuit), "tallies": tallies} | (
        {"wheels": list(wheels)} if any(wheels) else {}
    )
    return Line(text, Tone.PLAIN if pursuit.live else Tone.GRAVE, picture=Picture("track", track))
