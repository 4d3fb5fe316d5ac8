"""Both charts cell by cell, and the terrain values. A blank cell is its stand-in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms

from campaign.characters.editor.fields import Number
from rules.evasion.charts import (
    BEST_ROLL,
    DEFENCES,
    EVASIONS,
    NO_SAVE,
    ROWS,
    TERRAIN,
    WORST_HIT,
    Charts,
    Worth,
    cell,
    stand_in_hit,
    stand_in_save,
)
from rules.evasion.units import BEST_STAT


@dataclass(frozen=True)
class Grid:
    name: str
    title: str
    note: str
    row: str
    column: str
    columns: range
    worst: int
    stand_in: Callable[[int, int], int]


_HIT = "Ours is 4 + Evasion − BS, at best 2. For 7 or more, a 6 and then a 6 hits."
_SAVE = "Ours is 4 + Strength − defence, at best 2. A 7 is no save. A higher defence reads the last column."
GRIDS = (
    Grid("hit", "To hit", _HIT, "BS", "Evasion", EVASIONS, WORST_HIT, stand_in_hit),
    Grid("save", "To save", _SAVE, "Strength", "defence", DEFENCES, NO_SAVE, stand_in_save),
)


class ChartForm(forms.Form):
    fixed_values = forms.BooleanField(label="Use fixed values in place of doubling Evasion", required=False)

    def __init__(self, data: Any, charts: Charts) -> None:
        super().__init__(data, initial={"fixed_values": charts.fixed_values})
        for grid in GRIDS:
            for row in ROWS:
                for column in grid.columns:
                    key, usual = cell(row, column), grid.stand_in(row, column)
                    label = f"{grid.row} {row} against {grid.column} {column}"
                    now = getattr(charts, grid.name).get(key, usual)
                    self._add(f"{grid.name}_{key}", Number(label, BEST_ROLL, grid.worst, blank=usual), now)
        for terrain, worth in TERRAIN.items():
            for name, usual in worth.besides().items():
                number = Number(f"{terrain.capitalize()}: {name}", 0, BEST_STAT, blank=usual)
                self._add(f"{terrain}_{name}", number, getattr(charts.worth(terrain), name))

    def _add(self, name: str, number: Number, now: int) -> None:
        self.fields[name], self.initial[name] = number, now

    def grids(self) -> list[tuple[Grid, list[tuple[int, list[forms.BoundField]]]]]:
        return [
            (grid, [(row, [self[f"{grid.name}_{cell(row, at)}"] for at in grid.columns]) for row in ROWS])
            for grid in GRIDS
        ]

    def terrains(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(each.capitalize(), [self[f"{each}_adds"], self[f"{each}_fixed"]]) for each in TERRAIN]

    def mistakes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.errors]

    def charts(self) -> Charts:
        given = self.cleaned_data
        hit, save = (
            {
                cell(row, column): needs
                for row in ROWS
                for column in grid.columns
                if (needs := given[f"{grid.name}_{cell(row, column)}"]) != grid.stand_in(row, column)
            }
            for grid in GRIDS
        )
        worths = {each: Worth(given[f"{each}_adds"], given[f"{each}_fixed"]) for each in TERRAIN}
        terrain = {each: worth for each, worth in worths.items() if worth != TERRAIN[each]}
        return Charts(hit, save, terrain, given["fixed_values"])
