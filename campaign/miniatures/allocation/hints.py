"""The odds on the page before a volley: for the whole of it, for each row of firers, and at other units."""

from contextlib import suppress
from dataclasses import dataclass

from campaign.miniatures.allocation.state import Shooting
from campaign.play.hints import RUNS, Hints, chance_of, mean_of, sampler
from rules.allocation.aiming import Declaration
from rules.allocation.odds import FEWEST_RUNS, effort_of, volley_odds
from rules.allocation.units import Firers
from rules.odds.answer import Odds
from rules.record import Refused

EFFORT = 300_000  # on the volley as planned
EFFORT_ASIDE = 1_200_000  # on all the figures that are there to compare
RUNS_ASIDE = 50  # for each of those
MOST_COMPARED = 10  # rows of firers, and targets


@dataclass
class _Asides:
    """Figures to compare. Once their effort is spent, only the exact ones are given."""

    state: Shooting
    effort: int

    def casualties(self, plan: Declaration) -> str:
        volley = self.state.volley(plan)
        odds = volley_odds(volley, {}, sampler(RUNS_ASIDE), most_effort=self.effort)
        self.effort -= odds.runs * effort_of(volley)
        return mean_of(odds)


def volley_hints(state: Shooting, plan: Declaration) -> Hints:
    shooter, target = state.facing(plan.shooter, plan.target)
    hints, asides = {}, _Asides(state, EFFORT_ASIDE)
    with suppress(Refused):
        odds = _odds(state, plan)
        hints["plan"] = (
            f"Expect {mean_of(odds)} casualties\n"
            f"{chance_of(odds, 'morale_test')} Morale test · {chance_of(odds, 'wiped_out')} wiped out"
        )
    for firers in shooter.armed()[:MOST_COMPARED]:
        with suppress(Refused):
            hints[f"row={firers.row}"] = _row(asides, plan, firers)
    for other in state.targets()[:MOST_COMPARED]:
        if other is not target:
            with suppress(Refused):
                instead = state.as_last_time(shooter.id, other.id)
                hints[f"target={other.id}"] = f"{asides.casualties(instead)} casualties"
    return hints


def _row(asides: _Asides, plan: Declaration, firers: Firers) -> str:
    """What these models do with nobody else firing, and what else they might do."""
    row, rapid_firers = firers.row, len(firers.models) * firers.weapon(plan.aim).rapid_fire
    others = {
        each.row: len(each.models) for each in asides.state.squads[plan.shooter].armed() if each.row != row
    }
    aim = plan.aim.but(holding=plan.aim.holding | others)

    def casualties(**changes: object) -> str:
        return asides.casualties(plan.but(aim=aim.but(**changes), blast=None))

    instead = [
        f"Aimed: {casualties(snap=())}" if row in aim.snap else f"Snap shots: {casualties(snap=(row,))}"
    ]
    if aim.close.get(row, 0) < rapid_firers:
        instead.append(f"all in half range: {casualties(close={row: rapid_firers})}")
    elif rapid_firers:
        instead.append(f"none in half range: {casualties(close={})}")
    return f"Alone: {casualties()} casualties\n{' · '.join(instead)}"


def _odds(state: Shooting, plan: Declaration) -> Odds:
    volley = state.volley(plan)
    runs = max(FEWEST_RUNS, min(RUNS, EFFORT // effort_of(volley)))
    return volley_odds(volley, {}, sampler(runs), began=state.squads[plan.target].began)
