"""An attack starts as the last one did, in all that lasts."""

from collections.abc import Collection
from typing import Any

from campaign.encounters.firefight.state import AttackPlan, Strike
from rules.d100.attack.declaration import Aim, Circumstance, Mode

Ticks = dict[str, list[Any]]
_HABITS = ("mode", "aim", "called_at", "maximal", "off_hand")
_FOR_A_MOMENT = {Circumstance.RUNNING, Circumstance.UNAWARE}


def lasting(strike: Strike) -> Strike:
    """Without what was only for that roll. A charge has arrived, and a full aim took the turn before."""
    return strike.but(
        mode=Mode.SINGLE if strike.mode is Mode.CHARGE else strike.mode,
        aim=Aim.NONE if strike.aim is Aim.FULL else strike.aim,
        circumstances=strike.circumstances - _FOR_A_MOMENT,
        modifier=0,
        reason="",
        fate_bonus=False,
        overrides={},
        ammunition=None,
    )


def habits(last: AttackPlan, weapons: Collection[str], targets: Collection[str]) -> Ticks:
    """Without any weapon or target that has gone since."""
    strike = lasting(last.strikes[0])
    ticks: Ticks = {key: [getattr(strike, key)] for key in _HABITS}
    ticks |= {"helping": [any(each.helpers for each in last.strikes)], "helpers": list(strike.helpers)}
    if strike.weapon in weapons:
        ticks["weapon"] = [strike.weapon]
    if still_there := [each.target for each in last.strikes if each.target in targets]:
        ticks["target"] = list(dict.fromkeys(still_there))
    return ticks


def last_on(last: AttackPlan | None, targets: Collection[str]) -> Strike | None:
    """Who is locked in melee, outnumbered or bunched together holds only against the same targets."""
    same = last and targets and set(targets) <= {each.target for each in last.strikes}
    return lasting(last.strikes[0]) if last and same else None


def as_run_before(earlier: AttackPlan) -> Ticks:
    """An action that is run again also keeps what was only for that roll, and what it restated."""
    strike = earlier.strikes[0]
    ticks: Ticks = {key: [getattr(strike, key)] for key in (*_HABITS, "ganging_up", "reason", "fate_bonus")}
    ticks |= {
        "members": [key for each in earlier.strikes for key in (each.attacker, *each.helpers)],
        "caught": list(strike.caught),
        "circumstances": sorted(strike.circumstances),
        "modifier": [strike.modifier or ""],
    }
    if strike.ammunition is not None:
        ticks |= {"ammunition": [strike.ammunition], "loading": [strike.weapon]}
    for label, value in strike.overrides.items():
        ticks |= {"override": [label], "override_to": [value]}
    for each in earlier.strikes:
        for name, part in each.restated().items():
            field = f"{'metres' if name == 'distance' else name}_{each.target}"
            ticks[field] = sorted(part) if isinstance(part, frozenset) else [part]
    return ticks
