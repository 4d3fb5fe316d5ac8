"""A whole chase of one pursuer and one quarry, round after round."""

from rules.cases.d100 import read_setup
from rules.cases.reading import Data
from rules.d100.character.profile import Profile
from rules.d100.chase.field import Course, Ending, Field, Gait, Pursuit, Runner
from rules.d100.chase.round import chase_round, next_round
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.record import Refused, to_data

MOST_ROUNDS = 200


class _Chase(Course, frozen=True, kw_only=True):
    rules: Ruleset
    pursuer: Profile = Profile()
    quarry: Profile = Profile()
    pursuer_gait: Gait = Gait()
    quarry_gait: Gait = Gait()


def read_field(setup: Data) -> Field:
    case = read_setup(setup, _Chase)
    if not case.points:
        raise Refused("A chase with no tally ends when the GM says, so a case needs “points” of 1 or more.")
    course = Course(**case.besides("rules", "pursuer", "quarry", "pursuer_gait", "quarry_gait"))
    pursuer = Runner(case.pursuer.but(id="pursuer"), fleeing=False, gait=case.pursuer_gait)
    quarry = Runner(case.quarry.but(id="quarry"), fleeing=True, gait=case.quarry_gait)
    return Field(case.rules, course, (pursuer, quarry), (Pursuit("pursuer", "quarry"),))


def _chase(setup: Data) -> Procedure[Data]:
    field, rounds = read_field(setup), []
    while field.round <= MOST_ROUNDS:
        outcome = yield from chase_round(field)
        (pursuit,) = outcome.pursuits
        points = {"pursuer": pursuit.pursuer_points, "quarry": pursuit.quarry_points}
        rounds.append(
            {side: to_data(each.result) | {"points": points[side]} for side, each in outcome.efforts.items()}
        )
        if not pursuit.live:
            return {"winner": "pursuer" if pursuit.ending is Ending.CAUGHT else "quarry", "rounds": rounds}
        field = next_round(field, outcome)
    raise Refused(f"With those answers nobody has won after {MOST_ROUNDS} rounds.")


PROCEDURES = {"chase": _chase}
