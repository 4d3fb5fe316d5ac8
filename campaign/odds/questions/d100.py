"""What questions about the d100 game share. They use the campaign's own line and house rules."""

from collections.abc import Iterable

from django import forms

from campaign.odds.questions import known
from campaign.odds.questions.question import (
    Fields,
    Question,
    number,
)
from rules.d100.character.profile import Profile

TRAINING = [("0", "Trained"), ("10", "+10"), ("20", "+20"), ("30", "+30"), ("no", "Untrained")]


def score(label: str, initial: int) -> forms.Field:
    return number(label, initial, 0, 200)


def skills(training: str, names: Iterable[str]) -> dict[str, int]:
    return dict.fromkeys(names, int(training)) if training.isdecimal() else {}


class D100Question(Question):
    d100 = True

    def someone(self, name: str, typed: Fields) -> Profile | None:
        """A character from the list, or else fields for their numbers."""
        row = self.pick(name.capitalize(), name, known.characters(self.viewer))
        self.add_unless(row, name.capitalize(), typed)
        return known.profile_of(self.viewer, row) if row else None
