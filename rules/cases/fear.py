"""Every Fear test that one character owes, the worst first."""

from rules.cases.d100 import read_setup, report
from rules.cases.reading import Data
from rules.d100.character.profile import Name, Profile
from rules.d100.mind.fear import Creature, face, frights
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.record import Record, to_data


class _Fear(Record, frozen=True):
    rules: Ruleset
    character: Profile = Profile()
    creatures: tuple[Creature, ...] = ()
    faced: tuple[Name, ...] = ()


def _fear(setup: Data) -> Procedure[Data]:
    case = read_setup(setup, _Fear)
    who, tests = case.character.but(fears_faced=(*case.character.fears_faced, *case.faced)), []
    for fright in frights(case.rules, case.creatures, who.fears_faced):
        result, who = yield from face(case.rules, who, fright)
        tests.append({"kind": fright.cause.kind, **to_data(result)})
    return {"tests": tests, "character": report(who)}


PROCEDURES = {"fear": _fear}
