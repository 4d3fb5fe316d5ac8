"""O.G.R.E.S. skirmishes: a run of attacks on one target, and a dying figure's saves."""

from typing import Annotated

import msgspec

from rules.cases.reading import Data
from rules.ogres.attack import Attack, attack
from rules.ogres.figure import Figure, Stats
from rules.ogres.harm import Stakes
from rules.ogres.rounds import stabilise
from rules.questions import Procedure
from rules.record import Record


class _Attacks(Record, frozen=True):
    attacks: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1
    attacker: Stats = Stats()
    target: Stats = Stats()
    mercy: bool = False


class _Saves(Record, frozen=True):
    save_bonus: int = 0


def read_attacks(setup: Data) -> tuple[Attack, int]:
    """The first attack, and how many are made in a row."""
    case = msgspec.convert(setup, _Attacks)
    return Attack(
        (Figure(case.attacker, "1"),), (Figure(case.target, "2"),), Stakes(case.mercy)
    ), case.attacks


def _attacks(setup: Data) -> Procedure[Data]:
    first, times = read_attacks(setup)
    (attacker,), (target,), dealt = first.attackers, first.targets, []
    for _ in range(times):
        before = target.taken
        attacker, target = (yield from attack(first.but(attackers=(attacker,), targets=(target,)))).figures
        dealt.append(target.taken - before)
    left = {"wounds": target.stats.wounds, "taken": target.taken, "state": target.state}
    return {"dealt": dealt, "target": left}


def _saves(setup: Data) -> Procedure[Data]:
    figure, tries = Figure(Stats(save_bonus=msgspec.convert(setup, _Saves).save_bonus), taken=1), 0
    while figure.dying:
        figure, tries = (yield from stabilise(figure)), tries + 1
    return {"state": "stable" if figure.stable else "dead", "tries": tries}


PROCEDURES = {"skirmish_attack": _attacks, "stabilise": _saves}
