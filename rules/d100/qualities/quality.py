from dataclasses import dataclass

from rules.d100.attack.hooks import Hook


@dataclass(frozen=True)
class Quality(Hook):
    """A hook that a weapon carries. `rating` is the number in its brackets, if there is one."""

    rating: int | None = None
