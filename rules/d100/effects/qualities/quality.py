from dataclasses import dataclass
from typing import ClassVar

from rules.d100.editions import Edition
from rules.d100.effects.hooks import Hook


@dataclass(frozen=True)
class Quality(Hook):
    """A hook that a weapon carries. `rating` is the number in its brackets, if there is one."""

    rating: int | None = None

    comes_last: ClassVar[bool] = False  # it multiplies or overrides the others, however a sheet lists them
    can_parry: ClassVar[bool] = True

    def to_parry(self, numbers: Edition) -> int:
        """For whoever holds the weapon."""
        return 0
