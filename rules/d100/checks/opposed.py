"""Two tests against each other."""

from rules.d100.character.bonuses import bonus
from rules.d100.character.profile import Profile
from rules.d100.checks.trial import Result, Trial, take_test
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure, together
from rules.record import Record

Rank = tuple[bool, int, int, int]


class Effort(Record, frozen=True):
    """One side's test, as it was rolled."""

    who: Profile
    trial: Trial
    result: Result


def rank(result: Result, characteristic_bonus: int) -> Rank:
    """The only success, or more degrees, then the higher bonus, then the lower roll."""
    return result.success, result.degrees, characteristic_bonus, -result.roll


def tie_break(rules: Ruleset, who: Profile, trial: Trial) -> int:
    """The bonus of whatever was tested."""
    return bonus(rules, who, trial.characteristic) if trial.characteristic else who.influence // 10


def winner(rules: Ruleset, one: Effort, other: Effort) -> Effort | None:
    """The success that ranks higher. Else nobody."""
    first, second = (rank(each.result, tie_break(rules, each.who, each.trial)) for each in (one, other))
    best = one if first > second else other
    return best if best.result.success and first != second else None


def contest(
    rules: Ruleset, one: tuple[Profile, Trial], other: tuple[Profile, Trial]
) -> Procedure[tuple[Effort, Effort]]:
    """Both roll at once, as `first.test` and `second.test`. Each effort's `who` has paid for any Fate."""

    def effort(who: Profile, trial: Trial) -> Procedure[Effort]:
        trial = trial.but(opposed=True)
        result, who = yield from take_test(rules, who, trial)
        return Effort(who, trial, result)

    first, second = yield from together([("first", effort(*one)), ("second", effort(*other))])
    return first, second
