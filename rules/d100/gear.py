"""What a character carries beside weapons: kit, armour, cybernetics, force fields and special ammunition."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.d100.weapon import Kilograms, PerkText, Qualities
from rules.record import Record

Points = Annotated[int, Meta(ge=0, le=99)]


class Armour(Record, frozen=True):
    head: Points = 0
    body: Points = 0
    arms: Points = 0
    legs: Points = 0


class ItemKind(StrEnum):
    GEAR = "gear"
    ARMOUR = "armour"
    CYBERNETIC = "cybernetic"
    AMMUNITION = "ammunition"
    FORCE_FIELD = "force_field"


class Item(Record, frozen=True):
    name: Annotated[str, Meta(max_length=80)]
    kind: ItemKind = ItemKind.GEAR
    count: Annotated[int, Meta(ge=0, le=9999)] = 1
    weight: Kilograms = 0  # of one
    in_use: bool = True  # worn, fitted or switched on; otherwise it only weighs
    note: Annotated[str, Meta(max_length=200)] = ""
    perk: PerkText = ""  # special ammunition's applies only to a weapon that is loaded with it

    armour: Armour | None = None
    adds: bool = False  # its armour goes on top of the best other piece
    rating: Annotated[int, Meta(ge=0, le=100)] = 0  # of a force field
    qualities: Qualities = ()  # that ammunition gives its weapon
    ignores_cover: bool = False

    @property
    def active(self) -> bool:
        return self.in_use and self.count > 0
