"""Setups for what one character goes through alone."""

from rules.d100.character.profile import Profile
from rules.d100.harm.by_hand import Adjustment
from rules.d100.ruleset import Ruleset
from rules.record import Record


class Subject(Record, frozen=True):
    rules: Ruleset
    character: Profile


class Adjusting(Subject, frozen=True):
    adjustment: Adjustment
    round: int = 0
