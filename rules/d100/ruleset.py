"""The rules of one campaign: a line, its house rules, and the numbers that the GM has changed."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import msgspec

from rules.d100.editions import DEFAULT_LINE, EDITIONS, Degrees, Edition
from rules.d100.house_rules import Switch
from rules.record import Record, Refused

Setting = bool | int | str


class Ruleset(Record, frozen=True, dict=True):
    line: str = DEFAULT_LINE
    house_rules: frozenset[Switch] = frozenset()
    changes: dict[str, Setting] = {}
    criticals: dict[str, str] = {}  # the GM's own rows, as `harm.criticals` reads them

    def __post_init__(self) -> None:
        if self.line not in EDITIONS:
            raise Refused(
                f"There is no line called “{self.line[:40]}”. The lines are: {', '.join(EDITIONS)}."
            )

    @classmethod
    def of(
        cls, line: str, house_rules: Iterable[str] = (), changes: Mapping[str, Setting] | None = None
    ) -> "Ruleset":
        return cls(line, frozenset(map(Switch, house_rules)), dict(changes or {}))

    @cached_property
    def numbers(self) -> Edition:
        printed = EDITIONS[self.line]
        if not self.changes:
            return printed
        return msgspec.convert(msgspec.structs.asdict(printed) | self.changes, Edition)

    @cached_property
    def as_dark_heresy_2(self) -> "Ruleset":
        """The Malice Overhaul counts degrees as Dark Heresy 2 does. If the line does, this is itself."""
        if self.numbers.degrees is Degrees.TENS_DIGITS:
            return self
        return self.but(changes=self.changes | {"degrees": Degrees.TENS_DIGITS})

    def uses(self, switch: Switch) -> bool:
        return switch in self.house_rules
