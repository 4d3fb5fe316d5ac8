"""Rows of chips, added to a form that is already bound."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from campaign.play.planning import follow

Choices = Iterable[tuple[Any, str]]


@dataclass(frozen=True)
class Chips:
    fields: dict[str, forms.Field]
    chosen: MultiValueDict[str, Any]
    drawn: dict[str, str] = field(default_factory=dict)  # hidden fields, for the form to send back

    def follow(self, name: str, *now: Any) -> None:
        self.drawn.update(follow(self.chosen, name, now))

    def one(self, name: str, label: str, choices: Choices, coerce: Any = str, *, default: Any = None) -> None:
        if default is not None:
            self.chosen.setdefault(name, default)
        self.fields[name] = forms.TypedChoiceField(
            label=label,
            choices=list(choices),
            coerce=coerce,
            required=default != "",
            widget=forms.RadioSelect,
        )

    def some(
        self, name: str, label: str, choices: Choices, coerce: Any = str, *, required: bool = False
    ) -> None:
        self.fields[name] = forms.TypedMultipleChoiceField(
            label=label,
            choices=list(choices),
            coerce=coerce,
            required=required,
            widget=forms.CheckboxSelectMultiple,
        )

    def flag(self, name: str, label: str) -> None:
        self.fields[name] = forms.BooleanField(label=label, required=False)

    def keep_only(self, name: str, offered: Iterable[str]) -> None:
        """Forget ticks that another chip has made meaningless."""
        still = set(offered)
        self.chosen.setlist(name, [each for each in self.chosen.getlist(name) if each in still])

    def unfolded(self, name: str) -> bool:
        """A rare row is drawn only on request, or while it holds a choice."""
        return bool(self.chosen.get("more") or self.chosen.get(name))
