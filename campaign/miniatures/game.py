"""What a miniatures system writes to get unit editors, battles and a demo."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from django import forms
from django.http import Http404

from campaign.miniatures.models import Unit
from rules.record import Record, to_data
from rules.sides import Side

Stats = TypeVar("Stats", bound=Record)


class Battle(Record, frozen=True):
    """Each game's state is a subclass."""

    sides: tuple[Side, Side]

    def sides_standing(self) -> set[int]:
        raise NotImplementedError

    @property
    def verdict(self) -> str:
        """Nothing, while both sides have someone standing."""
        left = [self.sides[side] for side in self.sides_standing()]
        if len(left) == len(self.sides):
            return ""
        return f"Victory for {left[0]}." if left else "Nobody is left standing."


@dataclass(frozen=True)
class Army(Generic[Stats]):
    label: str
    units: Sequence[Stats]  # each under a name of its own within the battle


def in_line(armies: Sequence[Army[Stats]]) -> Iterator[tuple[int, int, Stats]]:
    """Each unit, with a number from 1 and its side."""
    units = ((side, unit) for side, army in enumerate(armies) for unit in army.units)
    return ((number, side, unit) for number, (side, unit) in enumerate(units, 1))


class Game(ABC, Generic[Stats]):
    """`kind` is also the namespace of its routes, one of which is `screen`."""

    kind: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    noun: ClassVar[str] = "unit"
    open_sides: ClassVar[bool] = True  # false if a side has secrets, so that only a GM gives one out
    pages: ClassVar[Mapping[str, str]] = {}  # more routes to link from its units, by label

    battle_type: ClassVar[type[Battle]]
    unit_type: type[Stats]  # it has a `name`
    unit_form: ClassVar[type[forms.Form]]  # for its plain fields
    row_forms: ClassVar[Mapping[str, type[forms.Form]]] = {}  # for each field that is a list

    demo_name: ClassVar[str]
    demo: tuple[Army[Stats], Army[Stats]]

    @abstractmethod
    def describe(self, unit: Stats) -> str:
        """One line, for lists."""

    @abstractmethod
    def deploy(self, sides: tuple[Side, Side], armies: tuple[Army[Stats], Army[Stats]]) -> Battle:
        """A battle's first state."""

    def is_secret(self, unit: Stats) -> bool:
        """Whether a GM's new unit of this sort is kept from the players."""
        return False

    def stats_of(self, unit: Unit) -> Stats:
        return msgspec.convert(unit.stats | {"name": unit.name}, self.unit_type)

    def columns(self, stats: Stats) -> dict[str, Any]:
        data = to_data(stats)
        return {"game": self.kind, "name": data.pop("name"), "stats": data}


GAMES: dict[str, Game[Any]] = {}
G = TypeVar("G", bound=Game[Any])


def register_game(game: type[G]) -> type[G]:
    GAMES[game.kind] = game()
    return game


def game_called(kind: str) -> Game[Any]:
    if kind not in GAMES:
        raise Http404
    return GAMES[kind]
