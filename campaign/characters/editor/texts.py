"""Long text. No rule reads it, so it is kept out of the `Profile`, and the log says only that it changed."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaign.characters.editor.fields import Prose
from campaign.characters.models import Character, Dossier
from campaign.play.gate import Gate
from campaign.play.merging import MergingForm, Values
from rules.story import GM_ONLY, Line


def _prose(label: str, help_text: str, rows: int, longest: int = 10_000) -> Prose:
    widget = forms.Textarea({"rows": rows})
    return Prose(label=label, required=False, max_length=longest, help_text=help_text, widget=widget)


class Text(MergingForm):
    """As it stands, each field is the `Dossier` column of the same name."""

    title: ClassVar[str]
    told: ClassVar[Line]
    gm_only: ClassVar[bool] = False

    def __init__(self, character: Character, data: QueryDict | None) -> None:
        super().__init__(data)
        self.row = self.kept_in(character)
        self.initial = self.values = {name: getattr(self.row, name) for name in self.fields}

    def kept_in(self, character: Character) -> Any:
        return Dossier.of(character)

    def write(self, gate: Gate, character: Character) -> None:
        self.row.store(gate, **self.values)

    def worded(self, name: str, value: str) -> str:
        return f"“{value[:300]}”"

    def merge(self, opened: Values) -> None:
        self.values = self.merged(opened, dict(self.initial))

    def save(self, gate: Gate, character: Character) -> list[Line]:
        if self.values == self.initial:
            return []
        self.write(gate, character)
        return [self.told]


class Background(Text):
    title, prefix, told = "Background", "story", Line("The background changed.")

    background = _prose("Background", "Home world, career, looks, and the story so far.", 10)


class PrivateNotes(Text):
    title, prefix, told = "Private notes", "private", Line("The private notes changed.")

    private_notes = _prose("Notes", "Only the GM and whoever plays this character see these.", 8)


class GMNotes(Text):
    title, prefix, told = "GM notes", "notes", Line("The GM notes changed.", audience=GM_ONLY)
    gm_only = True

    gm_notes = _prose(
        "Notes", "Players never see these.", 3, longest=100_000
    )  # imports and hand-overs add to them

    def kept_in(self, character: Character) -> Character:
        return character

    def write(self, gate: Gate, character: Character) -> None:
        gate.change(character, **self.values)
