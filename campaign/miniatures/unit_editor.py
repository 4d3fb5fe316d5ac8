"""One editor for every game's units: a form for the unit, and rows of forms for its lists."""

from typing import Any, cast

import msgspec
from django import forms
from django.http import QueryDict

from campaign.campaigns.models import Campaign
from campaign.characters.editor.fields import name_field
from campaign.miniatures.game import Game
from rules.record import to_data

MOST_ROWS, ROWS_ADDED = 40, 2


class NameForm(forms.Form):
    name = name_field()


class GMNameForm(NameForm):
    owner = forms.TypedChoiceField(label="Belongs to", coerce=int, empty_value=None, required=False)
    gm_only = forms.BooleanField(label="Only GMs see it in the list", required=False)

    def __init__(self, campaign: Campaign, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        members = campaign.memberships.order_by("user__folded_name").values_list("pk", "user__username")
        self.fields["owner"].choices = [("", "The GMs"), *members]  # type: ignore[attr-defined]


class UnitEditor:
    def __init__(
        self, game: Game[Any], data: QueryDict | None, initial: dict[str, Any], gm_of: Campaign | None = None
    ) -> None:
        self.game, self.error = game, ""
        self.name = GMNameForm(gm_of, data, initial) if gm_of else NameForm(data, initial=initial)
        self.head = game.unit_form(data, initial=initial)
        self.lists = {
            field: forms.formset_factory(
                form, extra=1, can_delete=True, max_num=MOST_ROWS, validate_max=True
            )(data, prefix=field, initial=initial.get(field))
            for field, form in game.row_forms.items()
        }

    @staticmethod
    def with_more_rows(data: QueryDict, field: str) -> QueryDict:
        data, key = data.copy(), f"{field}-TOTAL_FORMS"
        shown = data.get(key, "")
        if shown.isascii() and shown.isdigit() and len(shown) < 3:
            data[key] = str(min(MOST_ROWS, int(shown) + ROWS_ADDED))
        return data

    def hold_judgement(self) -> None:
        """Asking for more rows is no time to point out what is still blank."""
        for form in (self.name, self.head, *(row for rows in self.lists.values() for row in rows)):
            form.errors.clear()

    def stats(self) -> Any:
        """The unit, or None with the faults left on the forms and in `error`."""
        if not all(
            [self.name.is_valid(), self.head.is_valid(), *(rows.is_valid() for rows in self.lists.values())]
        ):
            self.error = "Something below needs mending."
            return None
        typed = _given(self.head.cleaned_data) | {"name": self.name.cleaned_data["name"]}
        for field, rows in self.lists.items():
            kept = (row.cleaned_data for row in rows if row.cleaned_data and not row.cleaned_data["DELETE"])
            typed[field] = [_given(row) for row in kept]
        try:
            return msgspec.convert(to_data(typed), self.game.unit_type)
        except msgspec.ValidationError as fault:
            self.error = str(fault.__cause__ or fault)
            return None


def _given(values: dict[str, Any]) -> dict[str, Any]:
    """A blank field takes the record's default."""
    return {name: value for name, value in values.items() if name != "DELETE" and value not in (None, "")}


def unit_card(game: Game[Any], stats: Any) -> dict[str, list[list[tuple[str, str]]]]:
    """What the editor would show, to be read: under each heading, rows of labels and their values."""
    data = to_data(stats)
    lists = {
        field: [_labelled(form(initial=row)) for row in data.get(field, ())]
        for field, form in game.row_forms.items()
    }
    return {game.noun: [_labelled(game.unit_form(initial=data))]} | lists


def _labelled(form: forms.Form) -> list[tuple[str, str]]:
    def worded(field: forms.BoundField) -> str:
        value = field.value()
        if isinstance(field.field, forms.ChoiceField):
            return str(dict(cast(Any, field.field.choices)).get(value, ""))
        if isinstance(value, bool):
            return "Yes" if value else ""
        return "" if value is None else str(value)

    return [(str(field.label), text) for field in form if (text := worded(field))]
