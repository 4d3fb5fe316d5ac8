"""The odds on the page before a volley: for the whole of it, for each row of firers, and at other units."""

from contextlib import suppress

from campaign.miniatures.allocation.state import Shooting
from campaign.play.figures import chance_of, mean_of
from campaign.play.hints import RUNS, Hints, sampler
from rules.allocation.aiming import Declaration, as_last_time
from rules.allocation.odds import volley_odds
from rules.odds.answer import Odds
from rules.record import Refused

RUNS_ASIDE = 100  # for each of the figures that are there to compare
MOST_COMPARED = 10  # rows of firers, and targets


def volley_hints(state: Shooting, plan: Declaration) -> Hints:
    shooter, target = state.facing(plan.shooter, plan.target)
    hints = {}
    with suppress(Refused):
        odds = _odds(state, plan, RUNS)
        hints["plan"] = (
            f"Expect {mean_of(odds)} casualties\n"
            f"{chance_of(odds, 'morale_test')} Morale test · {chance_of(odds, 'wiped_out')} wiped out"
        )
    for row, _, weapon, models in shooter.armed()[:MOST_COMPARED]:
        with suppress(Refused):
            hints[f"row={row}"] = _row(state, plan, row, len(models) * weapon.rapid_fire)
    for other in state.targets()[:MOST_COMPARED]:
        if other is not target:
            with suppress(Refused):
                odds = _odds(state, as_last_time(shooter, other), RUNS_ASIDE)
                hints[f"target={other.id}"] = f"{mean_of(odds)} casualties"
    return hints


def _row(state: Shooting, plan: Declaration, row: str, rapid_firers: int) -> str:
    """What these models do with nobody else firing, and what else they might do."""
    others = {each: len(models) for each, *_, models in state.squads[plan.shooter].armed() if each != row}
    aim = plan.aim.but(holding=plan.aim.holding | others)

    def casualties(**changes: object) -> str:
        return mean_of(_odds(state, plan.but(aim=aim.but(**changes), blast=None), RUNS_ASIDE))

    instead = [
        f"Aimed: {casualties(snap=())}" if row in aim.snap else f"Snap shots: {casualties(snap=(row,))}"
    ]
    if aim.close.get(row, 0) < rapid_firers:
        instead.append(f"all in half range: {casualties(close={row: rapid_firers})}")
    elif rapid_firers:
        instead.append(f"none in half range: {casualties(close={})}")
    return f"Alone: {casualties()} casualties\n{' · '.join(instead)}"


def _odds(state: Shooting, plan: Declaration, runs: int) -> Odds:
    return volley_odds(state.volley(plan), {}, sampler(runs), began=state.squads[plan.target].began)
