"""What makes a profile a vehicle. Its Wounds are then its Integrity, and its weapons are on mounts."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.d100.board.geometry import Point, bearing, turn_between
from rules.record import Record

Plating = Annotated[int, Meta(ge=0, le=99)]
QUARTER = 90


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"

    @property
    def label(self) -> str:
        return self.capitalize()

    @classmethod
    def toward(cls, centre: Point, heading: float, other: Point) -> "Facing":
        """The quarter of a vehicle that lies toward a point."""
        aside = turn_between(heading, bearing(centre, other))
        if centre == other or aside <= QUARTER / 2:
            return cls.FRONT
        return cls.SIDE if aside <= QUARTER * 3 / 2 else cls.REAR


class Vehicle(Record, frozen=True):
    front: Plating = 0
    side: Plating = 0
    rear: Plating = 0
    manoeuvrability: Annotated[int, Meta(ge=-60, le=60)] = 0
    turret: bool = False
    speed: Annotated[int, Meta(ge=0, le=999)] = 12  # tactical, in metres
    cruising: Annotated[int, Meta(ge=0, le=9999)] = 60  # in km/h
    seats: Annotated[int, Meta(ge=1, le=99)] = 4  # the driver's too

    def armour(self, facing: Facing) -> int:
        points: int = getattr(self, facing)
        return points
