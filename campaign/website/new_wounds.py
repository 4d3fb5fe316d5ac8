"""Starting Wounds for a party that was made without them: a row for each PC."""

from django import forms
from django.http import QueryDict

from campaign.characters.editor.fields import background_field, wounds_die_field
from campaign.characters.models import Character
from rules.d100.character.profile import Profile
from rules.d100.character.sheet_edits import starting_afresh, starting_span
from rules.d100.character.starting_wounds import starting_sum
from rules.d100.ruleset import Ruleset
from rules.dice import D5, Thrown
from rules.story import Line


class NewWounds(forms.Form):
    chosen = forms.BooleanField(required=False, initial=True)
    background = background_field()
    die = wounds_die_field()

    def __init__(
        self, rules: Ruleset, character: Character, data: QueryDict | None, rolled: int | None
    ) -> None:
        super().__init__(data, prefix=f"pc{character.pk}")
        self.rules, self.character, self.rolled = rules, character, rolled
        self.who = character.profile
        self.fields["chosen"].label = f"{character}, who has {self.who.wounds} Wounds now"
        self.typed = {}
        if self.is_bound:
            self.full_clean()
            self.typed = self.cleaned_data
            if not self.typed["chosen"]:
                self.errors.clear()

    @property
    def basis(self) -> str:
        """All that the sheet brings to the preview. If it changes, the GM has not seen what they accept."""
        wounds, _ = starting_sum(self.rules, self.who, 0, 1)
        return repr((self.who.wounds, [term.value for term in wounds.terms]))

    @property
    def span(self) -> tuple[int, int]:
        return starting_span(self.rules, self.who, self.typed.get("background", 0))

    @property
    def result(self) -> tuple[Profile, Line] | None:
        if not (face := self.typed.get("die")):
            return None
        die = Thrown((face,), D5.sides, typed=face != self.rolled)
        return starting_afresh(self.rules, self.who, self.typed.get("background", 0), die)

    def check(self, basis_shown: str | None) -> None:
        if not self.typed["chosen"] or self.errors:
            return
        if self.result is None:
            self.add_error("die", f"Roll or type a die for {self.character}, or untick them.")
        elif basis_shown != self.basis:
            self.add_error("chosen", "Their sheet has just changed. Look over the sum, and accept again.")
