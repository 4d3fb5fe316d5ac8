"""A forecast's figures, as its page shows them."""

from bisect import bisect
from dataclasses import dataclass
from itertools import zip_longest
from math import ceil
from typing import Any

from campaign.odds.forecast.batches import Work
from rules.d100.character.profile import Profile
from rules.d100.forecast.bout import Fortunes, Totals, Verdict
from rules.d100.forecast.grid import Threat, pairings
from rules.d100.forecast.scene import MOST_ROUNDS, Scene
from rules.odds.answer import margin

SHADES = (0.02, 0.1, 0.2, 0.35)  # parts of the target's Wounds, at which a cell gets darker
CHART_WIDTH, TALLEST_BAR, FLOOR = 400, 100, 120
FEWEST_BARS, MOST_LABELS = 6, 20
VERDICTS = {
    Verdict.PARTY: "The party wins",
    Verdict.NPCS: "The enemies win",
    Verdict.NEITHER: "Both sides fall",
    Verdict.STALEMATE: f"Stalemate after {MOST_ROUNDS} rounds",
}


@dataclass(frozen=True)
class Share:
    """A sampled chance, in per cent."""

    figure: str
    margin: str
    width: int

    @classmethod
    def of(cls, times: int, fights: int) -> "Share":
        chance = times / fights
        # Rounding must not turn "seldom" into "never", or "mostly" into "always".
        figure = "<1" if 0 < chance < 0.01 else ">99" if 0.99 < chance < 1 else f"{100 * chance:.0f}"
        return cls(figure, f"{ceil(1000 * margin(chance, fights)) / 10:.1f}", ceil(100 * chance))


@dataclass(frozen=True)
class Cell:
    threat: Threat | None  # None is yet to be worked out
    shade: int


@dataclass(frozen=True)
class Bar:
    rounds: int
    per_cent: int
    x: int
    y: int
    width: int
    height: int
    middle: int
    labelled: bool


def figures(scene: Scene, work: Work) -> dict[str, Any]:
    return {"grids": _grids(scene, work.threats)} | (
        _outcomes(scene, work.totals) if work.totals.fights else {}
    )


def _grids(scene: Scene, threats: tuple[Threat, ...]) -> list[dict[str, Any]]:
    cells = {
        (attacker.id, target.id): Cell(each, bisect(SHADES, each.wounds / target.full_wounds) if each else 0)
        for (attacker, target), each in zip_longest(pairings(scene), threats)
    }
    pcs, kinds = scene.pcs, scene.kinds
    taken = [(_title(kind), kind[0], [cells[kind[0].id, pc.id] for pc in pcs]) for kind in kinds]
    dealt = [(_title(kind), kind[0], [cells[pc.id, kind[0].id] for pc in pcs]) for kind in kinds]
    return [
        {"title": "Wounds that each PC takes", "corner": "From", "rows": taken},
        {"title": "Wounds that each PC deals", "corner": "To", "rows": dealt},
    ]


def _title(kind: list[Profile]) -> str:
    first = kind[0]
    return (
        first.name if len(kind) == 1 else f"{first.creature or first.name} \N{MULTIPLICATION SIGN}{len(kind)}"
    )


def _outcomes(scene: Scene, totals: Totals) -> dict[str, Any]:
    fights = totals.fights

    def shares(fortunes: Fortunes) -> list[Share]:
        return [Share.of(times, fights) for times in (fortunes.down, fortunes.burned, fortunes.died)]

    return {
        "verdicts": [
            (label, Share.of(totals.verdicts.get(verdict, 0), fights))
            for verdict, label in VERDICTS.items()
            if verdict is not Verdict.NEITHER or verdict in totals.verdicts
        ],
        "fortunes": [(pc.name, shares(totals.fortunes[pc.id])) for pc in scene.pcs],
        "rounds": totals.rounds,
        "bars": _bars(totals) if totals.lengths else [],
    }


def _bars(totals: Totals) -> list[Bar]:
    last, tallest = max(FEWEST_BARS, *totals.lengths), max(totals.lengths.values())
    step, bars = CHART_WIDTH // last, []
    for rounds in range(1, last + 1):
        count, left = totals.lengths.get(rounds, 0), (rounds - 1) * step
        height, per_cent = ceil(TALLEST_BAR * count / tallest), round(100 * count / totals.fights)
        place = left + 1, FLOOR - height, step - 2, height, left + step // 2
        bars.append(Bar(rounds, per_cent, *place, labelled=last <= MOST_LABELS or rounds % 2 == 0))
    return bars
