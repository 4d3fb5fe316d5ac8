"""A fight's light, ground and gravity."""

from enum import StrEnum

from rules.record import Record


class Light(StrEnum):
    CLEAR = "clear"
    FOG = "fog"  # or smoke, or shadow
    DARKNESS = "darkness"


class Ground(StrEnum):
    FIRM = "firm"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very_difficult"

    @property
    def label(self) -> str:
        return f"{self.replace('_', ' ')} ground"


class Gravity(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"


class Surroundings(Record, frozen=True):
    light: Light = Light.CLEAR
    ground: Ground = Ground.FIRM
    gravity: Gravity = Gravity.NORMAL

    def __str__(self) -> str:
        """Whatever is out of the ordinary."""
        parts = (
            self.light is not Light.CLEAR and str(self.light),
            self.ground is not Ground.FIRM and self.ground.label,
            self.gravity is not Gravity.NORMAL and f"{self.gravity} gravity",
        )
        return ", ".join(part for part in parts if part)
