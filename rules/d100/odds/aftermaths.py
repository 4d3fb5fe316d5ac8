"""What each way of burning Fate comes to, by playing it with every face of its die."""

from rules.d100.character.profile import Profile
from rules.d100.harm.fate import Aftermath, come_round, return_from_absence, survive
from rules.d100.ruleset import Ruleset
from rules.dice import D5
from rules.odds.distribution import tally
from rules.odds.sampling import standing_answer
from rules.questions import Answer, Procedure, Roll
from rules.record import Record
from rules.replay import Asked, run


class Prospect(Record, frozen=True):
    """Wounds and Fatigue are as they will be when the character is next in play."""

    conscious: float  # the chance of being awake and in the fight at once, unless the GM waives Fatigue
    wounds: tuple[float, ...]
    fatigue: tuple[float, ...]


def aftermath_odds(rules: Ruleset, who: Profile, aftermath: Aftermath) -> Prospect:
    ends = [_played(rules, who, aftermath, face) for face in range(1, D5.sides + 1)]
    return Prospect(
        sum(now.targetable and not now.unconscious for now, _ in ends) / len(ends),
        tuple(tally((later.wounds_left, 1 / len(ends)) for _, later in ends)),
        tuple(tally((later.fatigue, 1 / len(ends)) for _, later in ends)),
    )


def _played(rules: Ruleset, who: Profile, aftermath: Aftermath, face: int) -> tuple[Profile, Profile]:
    def now_and_later() -> Procedure[tuple[Profile, Profile]]:
        now = yield from survive(rules, who, aftermath)
        returns = return_from_absence if aftermath is Aftermath.CARRIED_OFF else come_round
        return now, (yield from returns(now))

    def source(asked: Asked) -> Answer | None:
        return Answer((face,)) if isinstance(asked.question, Roll) else standing_answer({}, asked)

    return run(now_and_later(), source).outcome
