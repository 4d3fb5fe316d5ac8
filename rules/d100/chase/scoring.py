"""What a round's opposed test does to a tally."""

from rules.d100.chase.field import Course, Ending, Pursuit
from rules.d100.checks.opposed import Effort, winner
from rules.d100.checks.trial import Result
from rules.d100.ruleset import Ruleset


def swing(rules: Ruleset, course: Course, mine: Effort, theirs: Effort) -> int:
    """The points that one side gains or loses."""
    if winner(rules, mine, theirs) is mine:
        return for_winning(rules, course, mine.result, theirs.result)
    return for_not_winning(rules, course, mine.result)


def for_winning(rules: Ruleset, course: Course, mine: Result, theirs: Result) -> int:
    lead = mine.degrees - (theirs.degrees if theirs.success else 0)
    return 2 if course.leaps and lead >= rules.numbers.chase_swing else 1


def for_not_winning(rules: Ruleset, course: Course, mine: Result) -> int:
    stumbled = course.stumbles and not mine.success and mine.degrees >= rules.numbers.chase_swing
    return -1 if stumbled else 0


def scored(rules: Ruleset, course: Course, pursuit: Pursuit, pursuer: Effort, quarry: Effort) -> Pursuit:
    return swung(pursuit, swing(rules, course, pursuer, quarry), swing(rules, course, quarry, pursuer))


def swung(pursuit: Pursuit, pursuer: int, quarry: int) -> Pursuit:
    """Points do not go below 0."""
    return pursuit.but(
        pursuer_points=max(0, pursuit.pursuer_points + pursuer),
        quarry_points=max(0, pursuit.quarry_points + quarry),
    )


def ending_of(course: Course, pursuit: Pursuit) -> Ending:
    """First to the points wins: if both are there, whoever has more. With no tally, only the GM ends it."""
    if not course.points or max(pursuit.pursuer_points, pursuit.quarry_points) < course.points:
        return Ending.NOT_YET
    return Ending.ESCAPED if pursuit.quarry_points > pursuit.pursuer_points else Ending.CAUGHT
