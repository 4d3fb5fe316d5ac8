"""A psychic power, as it stands on a sheet."""

from typing import Annotated

from msgspec import Meta

from rules.d100.character.weapon import Weapon
from rules.record import Record


class Power(Record, frozen=True):
    name: Annotated[str, Meta(max_length=80)]
    test: Annotated[str, Meta(max_length=80)] = "wp"
    difficulty: Annotated[int, Meta(ge=-60, le=60)] = 0
    threshold: Annotated[int, Meta(ge=0, le=99)] = 0  # in Dark Heresy 1, in place of a test
    effect: Annotated[str, Meta(max_length=500)] = ""
    weapon: Weapon | None = None  # if it harms
