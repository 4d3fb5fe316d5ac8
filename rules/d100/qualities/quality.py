from dataclasses import dataclass
from typing import ClassVar

from rules.d100.attack.hooks import Hook


@dataclass(frozen=True)
class Quality(Hook):
    """A hook that a weapon carries. `rating` is the number in its brackets, if there is one."""

    rating: int | None = None

    multiplies: ClassVar[bool] = False  # it is applied after those that add, however a sheet lists them
    can_parry: ClassVar[bool] = True
    to_parry: ClassVar[int] = 0  # for whoever holds the weapon
