from typing import Any

from django import forms

from campaign.characters.editor.fields import name_field
from campaign.miniatures.game import Army, Game
from campaign.miniatures.models import Unit

MOST_A_SIDE = 40
SIDES = ("first", "second")


class BattleForm(forms.Form):
    name = name_field()
    first = name_field()
    second = name_field()

    def __init__(self, game: Game[Any], units: list[Unit], data: Any) -> None:
        super().__init__(data, initial={"name": "A battle", "first": "Attackers", "second": "Defenders"})
        self.game, self.units = game, units
        for side in SIDES:
            self.fields[side].label = f"{side.capitalize()} side"
            for unit in units:
                count = forms.IntegerField(
                    label=f"{unit} on the {side} side", required=False, min_value=0, max_value=MOST_A_SIDE
                )
                count.widget.attrs |= {"aria-label": count.label, "placeholder": 0}
                self.fields[f"{side}_{unit.pk}"] = count

    def rows(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        return [
            (
                unit.name,
                self.game.describe(self.game.stats_of(unit)),
                [self[f"{side}_{unit.pk}"] for side in SIDES],
            )
            for unit in self.units
        ]

    def army(self, side: str) -> Army[Any]:
        counts = ((unit, self.cleaned_data.get(f"{side}_{unit.pk}") or 0) for unit in self.units)
        units = [self.game.stats_of(unit) for unit, count in counts for _ in range(count)]
        return Army(self.cleaned_data.get(side, ""), units)

    def clean(self) -> None:
        if not self.errors and not all(1 <= len(self.army(side).units) <= MOST_A_SIDE for side in SIDES):
            raise forms.ValidationError(f"Each side needs from 1 to {MOST_A_SIDE} {self.game.noun}s.")
