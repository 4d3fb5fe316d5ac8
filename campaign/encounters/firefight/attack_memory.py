"""The attack form starts as it was last time."""

from collections.abc import Collection
from typing import Any

from campaign.encounters.firefight.state import AttackPlan

Ticks = dict[str, list[Any]]
_KEPT = ("mode", "aim", "called_at", "ganging_up", "reason", "maximal", "off_hand")


def as_last_time(last: AttackPlan, weapons: Collection[str], targets: Collection[str]) -> Ticks:
    """Without any weapon or target that has gone since."""
    strike = last.strikes[0]
    ticks: Ticks = {key: [getattr(strike, key)] for key in _KEPT}
    ticks |= {
        "helping": [any(each.helpers for each in last.strikes)],
        "helpers": list(strike.helpers),
        "caught": list(strike.caught),
        "circumstances": sorted(strike.circumstances),
        "modifier": [strike.modifier or ""],
    }
    if strike.weapon in weapons:
        ticks["weapon"] = [strike.weapon]
    if still_there := [each.target for each in last.strikes if each.target in targets]:
        ticks["target"] = list(dict.fromkeys(still_there))
    return ticks


def as_run_before(earlier: AttackPlan) -> Ticks:
    """An action that is run again also keeps what was only for that roll, and its own cover and range."""
    strike = earlier.strikes[0]
    ticks: Ticks = {
        "members": [key for each in earlier.strikes for key in (each.attacker, *each.helpers)],
        "fate_bonus": [strike.fate_bonus],
    }
    if strike.ammunition is not None:
        ticks |= {"ammunition": [strike.ammunition], "loading": [strike.weapon]}
    for label, value in strike.overrides.items():
        ticks |= {"override": [label], "override_to": [value]}
    for each in earlier.strikes:
        place: Ticks = {
            "cover": [each.cover],
            "uncovered": sorted(each.uncovered),
            "band": [each.band],
            "metres": [each.distance],
        }
        ticks |= {f"{name}_{each.target}": values for name, values in place.items()}
    return ticks
