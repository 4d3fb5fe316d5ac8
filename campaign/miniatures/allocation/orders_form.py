"""Standing orders that last from volley to volley."""

from collections.abc import Mapping

from django import forms

from rules.allocation.forces import Orders
from rules.allocation.orders import ATTACKING, DEFENDING, Order


def _choices(orders: Mapping[str, Order]) -> dict[str, str]:
    return {"": "Ask each time"} | {key: order.option.label for key, order in orders.items()}


ROLES = {"attacking": ("Shooting", _choices(ATTACKING)), "defending": ("Under fire", _choices(DEFENDING))}


class OrdersForm(forms.Form):
    attacking, defending = (
        forms.ChoiceField(label=label, choices=choices, required=False) for label, choices in ROLES.values()
    )

    def orders(self) -> Orders:
        return Orders(**self.cleaned_data)

    def in_words(self) -> str:
        given = self.cleaned_data
        return " ".join(
            f"{label}: {choices[given[role]].lower()}." for role, (label, choices) in ROLES.items()
        )
