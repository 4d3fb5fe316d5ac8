"""Traits of how a creature gets about."""

from rules.d100.character.bonuses import Movement, stride
from rules.d100.character.profile import Profile
from rules.d100.editions import OLD_LINES
from rules.d100.effects.effect import Trait, half
from rules.d100.ruleset import Ruleset
from rules.d100.surroundings import Ground


class _Gait(Trait):
    def pace(self, rules: Ruleset, who: Profile, metres: int) -> int:
        """What a half move becomes."""
        raise NotImplementedError

    def movement(self, rules: Ruleset, who: Profile, move: Movement) -> Movement:
        """Whatever a talent has made of the longer moves is kept, in proportion."""
        pace = self.pace(rules, who, move.half)
        return Movement(pace, *(metres * pace // move.half for metres in (move.full, move.charge, move.run)))


class Quadruped(_Gait):
    """Its movement doubles. A rating is its number of legs.

    Each pair past two adds 2 m to a half move. In the old lines, each adds 1 to the multiplier.
    """

    def pace(self, rules: Ruleset, who: Profile, metres: int) -> int:
        further = max(0, (self.rating or 4) // 2 - 2)
        return metres * (2 + further) if rules.is_old else 2 * metres + 2 * further


class _SureGait(_Gait):
    def immune(self, rules: Ruleset, who: Profile, to: str) -> bool:
        return to == Ground.DIFFICULT.label


class Crawler(_SureGait):
    """Its movement is halved, rounded up. It ignores difficult ground."""

    def pace(self, rules: Ruleset, who: Profile, metres: int) -> int:
        return half(metres)


class Hoverer(_SureGait):
    """It moves by its rating in place of AgB, within 2 m of the ground, and ignores difficult ground."""

    def pace(self, rules: Ruleset, who: Profile, metres: int) -> int:
        return stride(rules, who, self.rating) if self.rating else metres


class _SecondGait(_SureGait):
    comes_last = True

    def pace(self, rules: Ruleset, who: Profile, metres: int) -> int:
        return max(metres, stride(rules, who, self.rating or 0))


class Flyer(_SecondGait):
    """In the air it moves by its rating in place of AgB, if that is faster. It ignores difficult ground."""

    spellings = ("Flier",)


class Burrower(_SecondGait):
    """Underground it moves by its rating in place of AgB, if that is faster. It ignores difficult ground."""


class UnnaturalSpeed(_Gait):
    """Its movement doubles, after size and other traits."""

    lines, comes_last = OLD_LINES, True

    def pace(self, rules: Ruleset, who: Profile, metres: int) -> int:
        return 2 * metres
