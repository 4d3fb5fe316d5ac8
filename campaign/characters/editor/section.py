"""One part of the sheet, as a form that maps to and from a `Profile`."""

from dataclasses import dataclass
from typing import ClassVar

from django.http import QueryDict

from campaign.play.merging import MergingForm, Values
from rules.d100.character.profile import Profile
from rules.d100.ruleset import Ruleset


@dataclass(frozen=True)
class Desk:
    """What is being edited, and by whom."""

    rules: Ruleset
    who: Profile  # as they are saved now
    by_gm: bool
    new: bool
    fighting: bool = False


class Section(MergingForm):
    """As it stands, each field is the `Profile` attribute of the same name."""

    title: ClassVar[str]

    def __init__(self, desk: Desk, data: QueryDict | None) -> None:
        super().__init__(data, use_required_attribute=False)
        self.desk = desk
        self.fit()
        self.initial = self.read(desk.who)

    def fit(self) -> None:
        """Add, drop or reword fields to suit the desk."""

    def read(self, who: Profile) -> Values:
        """Each field's value, just as cleaning that field would give it."""
        return {name: getattr(who, name) for name in self.fields}

    def write(self, who: Profile, values: Values) -> Profile:
        """Put values on the sheet, or refuse them with `add_error`."""
        return who.but(**values)

    def applied(self, who: Profile, opened: Values) -> Profile:
        now = self.read(self.desk.who)
        values = self.merged(opened, now)
        return who if values == now else self.write(who, values)

    def told(self, after: Profile) -> list[str]:
        return self.differences(self.read(self.desk.who), self.read(after))

    @property
    def in_use(self) -> bool:
        """Whether a folded section starts open."""
        return any(self.initial.values())
