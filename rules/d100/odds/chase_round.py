"""The exact chances of one round of a chase, for one pursuer and one quarry."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from itertools import product

from rules.d100.chase.aids import Aid, Help, aid_trial, counter_trial, help_of, hindered
from rules.d100.chase.field import Field, Pursuit, Runner
from rules.d100.chase.round import for_not_winning, for_winning, running_trial
from rules.d100.checks.opposed import Rank, rank, tie_break
from rules.d100.checks.trial import Result, Trial, judge, rerolled_by
from rules.dice import D100
from rules.record import Record

FACES = range(1, D100.sides + 1)

Swings = dict[tuple[int, int], float]
"""The chance of each change to the tally: the pursuer's points, and the quarry's."""


class _Band(Record, frozen=True):
    """The rolls that pass or fail by the same degrees. Only a tie-break tells them apart."""

    result: Result
    ranks: list[Rank]  # lowest first
    for_not_winning: int
    weight: float  # the chance of ending on any one of them


def round_swings(field: Field, pursuit: Pursuit, aids: Mapping[str, Aid]) -> Swings:
    """`aids` are by runner."""
    sides = pursuer, quarry = field.runner(pursuit.pursuer), field.runner(pursuit.quarry)
    bands: dict[tuple[str, int], list[_Band]] = {}
    targets: dict[tuple[int, ...], float] = defaultdict(float)
    each_sides = (help_chances(field, side, aids.get(side.id)).items() for side in sides)
    for (chasing, one), (fleeing, other) in product(*each_sides):
        trials = [running_trial(field, side, [(pursuer, chasing), (quarry, fleeing)]) for side in sides]
        targets[tuple(trial.sum.total for trial in trials)] += one * other
        for side, trial in zip(sides, trials, strict=True):
            if (side.id, trial.sum.total) not in bands:
                bands[side.id, trial.sum.total] = _bands(field, side, trial)

    swings: Swings = defaultdict(float)
    for (chaser, fleer), chance in targets.items():
        for swing, share in _opposed(field, bands[pursuer.id, chaser], bands[quarry.id, fleer]).items():
            swings[swing] += chance * share
    return swings


def help_chances(field: Field, runner: Runner, aid: Aid | None) -> dict[Help, float]:
    """What an aid can come to, after any counter."""
    if aid is None:
        return {Help(): 1.0}
    helps: dict[Help, float] = defaultdict(float)
    counters = [result_chances(field, each, counter_trial(field, each)) for each in field.rivals(runner)]
    for result, chance in result_chances(field, runner, aid_trial(field, runner, aid)):
        if hindered(field, runner, aid, result):
            (its_counters,) = counters
            for counter, share in its_counters:
                helps[help_of(field, runner, aid, result, [counter])] += chance * share
        else:
            helps[help_of(field, runner, aid, result, [])] += chance
    return helps


def result_chances(field: Field, runner: Runner, trial: Trial) -> list[tuple[Result, float]]:
    """One result stands for all that pass or fail by as much."""
    return [(alike[0], len(alike) * weight) for alike, weight in _alike(field, runner, trial)]


def _alike(field: Field, runner: Runner, trial: Trial) -> list[tuple[list[Result], float]]:
    """Rolls that count alike, and the chance of ending on any one of them, after a free re-roll."""
    rules, alike = field.counting, defaultdict(list)
    for face in FACES:
        result = judge(rules, runner.who, trial, face)
        alike[result.success, result.degrees, not rerolled_by(trial, result)].append(result)
    again = sum(len(results) for (_, _, stands), results in alike.items() if not stands) / len(FACES)
    return [(results, (stands + again) / len(FACES)) for (_, _, stands), results in alike.items()]


def _bands(field: Field, runner: Runner, trial: Trial) -> list[_Band]:
    rules = field.counting
    bonus = tie_break(rules, runner.who, trial)
    return [
        _Band(
            alike[0],
            sorted([rank(result, bonus) for result in alike]),
            for_not_winning(rules, field.course, alike[0]),
            weight,
        )
        for alike, weight in _alike(field, runner, trial)
    ]


def _opposed(field: Field, pursuer: list[_Band], quarry: list[_Band]) -> Swings:
    rules, course = field.counting, field.course
    swings: Swings = defaultdict(float)
    for one, other in product(pursuer, quarry):
        pair = one.weight * other.weight
        if gains := _wins(one, other):
            swings[for_winning(rules, course, one.result, other.result), other.for_not_winning] += (
                gains * pair
            )
        if losses := _wins(other, one):
            won = for_winning(rules, course, other.result, one.result)
            swings[one.for_not_winning, won] += losses * pair
        if draws := len(one.ranks) * len(other.ranks) - gains - losses:
            swings[one.for_not_winning, other.for_not_winning] += draws * pair
    return swings


def _wins(mine: _Band, theirs: _Band) -> int:
    """The pairs of rolls in which mine is a success that ranks higher."""
    if not mine.result.success or mine.ranks[-1] < theirs.ranks[0]:
        return 0
    if mine.ranks[0] > theirs.ranks[-1]:
        return len(mine.ranks) * len(theirs.ranks)
    return sum(bisect_left(theirs.ranks, each) for each in mine.ranks)
