"""Two tests against each other."""

from rules.d100.bonuses import bonus
from rules.d100.profile import Profile
from rules.d100.ruleset import Ruleset
from rules.d100.testing import Result, Trial, take_test
from rules.questions import Procedure, together
from rules.record import Record


class Effort(Record, frozen=True):
    """One side's test, as it was rolled."""

    who: Profile
    trial: Trial
    result: Result


def winner(rules: Ruleset, one: Effort, other: Effort) -> Effort | None:
    """The only success, or more degrees, then the higher bonus, then the lower roll. Else nobody."""

    def rank(effort: Effort) -> tuple[bool, int, int, int]:
        result = effort.result
        return (
            result.success,
            result.degrees,
            bonus(rules, effort.who, effort.trial.characteristic),
            -result.roll,
        )

    best = max(one, other, key=rank)
    return best if best.result.success and rank(one) != rank(other) else None


def contest(
    rules: Ruleset, one: tuple[Profile, Trial], other: tuple[Profile, Trial]
) -> Procedure[tuple[Effort, Effort]]:
    """Both roll at once, as `first.test` and `second.test`. Each effort's `who` has paid for any Fate."""

    def effort(who: Profile, trial: Trial) -> Procedure[Effort]:
        result, who = yield from take_test(rules, who, trial)
        return Effort(who, trial, result)

    first, second = yield from together([("first", effort(*one)), ("second", effort(*other))])
    return first, second
