"""Traits of how a creature gets about."""

from rules.d100.character.bonuses import Movement
from rules.d100.character.profile import Profile
from rules.d100.editions import OLD_LINES
from rules.d100.effects.effect import Trait, half
from rules.d100.ruleset import Ruleset


class _Gait(Trait):
    def pace(self, rules: Ruleset, metres: int) -> int:
        """What a half move becomes."""
        raise NotImplementedError

    def movement(self, rules: Ruleset, who: Profile, move: Movement) -> Movement:
        """Whatever a talent has made of the longer moves is kept, in proportion."""
        pace = self.pace(rules, move.half)
        return Movement(pace, *(metres * pace // move.half for metres in (move.full, move.charge, move.run)))


class Quadruped(_Gait):
    """Its movement doubles. A rating is its number of legs.

    Each pair past two adds 2 m to a half move. In the old lines, each adds 1 to the multiplier.
    """

    def pace(self, rules: Ruleset, metres: int) -> int:
        further = max(0, (self.rating or 4) // 2 - 2)
        return metres * (2 + further) if rules.is_old else 2 * metres + 2 * further


class Crawler(_Gait):
    """Its movement is halved, rounded up. It ignores difficult ground, which is the GM's to judge."""

    def pace(self, rules: Ruleset, metres: int) -> int:
        return half(metres)


class Hoverer(_Gait):
    """Its half move is its rating in metres. It stays within 2 m of the ground."""

    def pace(self, rules: Ruleset, metres: int) -> int:
        return self.rating or metres


class _SecondGait(_Gait):
    in_part = True

    def pace(self, rules: Ruleset, metres: int) -> int:
        return max(metres, self.rating or 0)


class Flyer(_SecondGait):
    """In the air, its half move is its rating in metres.

    The site uses that where it is faster than walking. Height, and room to fly, are left to the GM.
    """

    spellings = ("Flier",)


class Burrower(_SecondGait):
    """Underground, its half move is its rating in metres.

    The site uses that where it is faster than walking. What it can dig through is left to the GM.
    """


class UnnaturalSpeed(_Gait):
    """Its movement doubles, after size and other traits."""

    lines, comes_last = OLD_LINES, True

    def pace(self, rules: Ruleset, metres: int) -> int:
        return 2 * metres
