"""A test on its own, as rolled from a sheet."""

from typing import Annotated

from msgspec import Meta

from rules.d100.character.profile import Characteristic, Name, Profile
from rules.d100.character.skills import why_cannot_try
from rules.d100.checks.presentation import presentation
from rules.d100.checks.trial import Result, Trial, prepare, spend_point, take_test
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.record import Record, Refused
from rules.story import Term


class Adjusted(Record, frozen=True, kw_only=True):
    """What any roll can be given: a free modifier with its reason, and Fate spent beforehand."""

    modifier: Annotated[int, Meta(ge=-200, le=200)] = 0
    reason: Name = ""
    fate_bonus: bool = False

    def adjustments(self, rules: Ruleset) -> list[Term]:
        numbers = rules.numbers
        return [
            Term(self.reason or "modifier", self.modifier),
            Term(numbers.fate_name, numbers.fate_bonus if self.fate_bonus else 0, "fate"),
        ]

    def paid_for(self, rules: Ruleset, who: Profile) -> Procedure[Profile]:
        if self.fate_bonus:
            who = yield from spend_point(rules, who, f"add {rules.numbers.fate_bonus:+} to the roll")
        return who


class PlainTest(Adjusted, frozen=True, kw_only=True):
    rules: Ruleset
    character: Profile
    test: Name
    using: Characteristic | None = None
    difficulty: Annotated[int, Meta(ge=-200, le=200)] = 0
    clothes_count: bool = True  # the listener cares for fine clothes, and is not hostile

    @property
    def trial(self) -> Trial:
        if reason := why_cannot_try(self.rules, self.character, self.test):
            raise Refused(f"{reason} The GM can allow it, under Ask for a test.")
        looks = presentation(self.rules.numbers, self.character, self.test, clothes_count=self.clothes_count)
        modifiers = [Term("difficulty", self.difficulty, "tests"), *looks, *self.adjustments(self.rules)]
        return prepare(self.rules, self.character, self.test, modifiers, using=self.using)


def plain_test(setup: PlainTest) -> Procedure[tuple[Result, Profile]]:
    trial = setup.trial
    who = yield from setup.paid_for(setup.rules, setup.character)
    return (yield from take_test(setup.rules, who, trial, last_step=True))
