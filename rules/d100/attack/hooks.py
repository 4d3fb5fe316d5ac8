"""The places where a weapon quality or a house rule can change an attack."""

from collections.abc import Iterable

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.profile import Profile
from rules.record import Record
from rules.story import Term


class Pool(Record, frozen=True):
    """The damage dice of one hit."""

    kept: int
    dropped: int = 0
    least: int = 1  # each die counts at least this
    most: int = 100
    fury_from: int = 10


class Hook:
    """Override the steps that your rule changes. They are listed in the order that an attack meets them."""

    def to_hit(self, attack: Attack) -> Iterable[Term]:
        """Modifiers to the attack test. Raise `Refused` here to forbid the attack."""
        return ()

    def jams_from(self, attack: Attack, roll: int) -> int:
        return roll

    def hits(self, shot: Shot, hits: int) -> int:
        return hits

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool

    def damage(self, shot: Shot) -> Iterable[Term]:
        """What is added to every hit."""
        return ()

    def pen(self, shot: Shot, pen: int) -> int:
        return pen

    def armour(self, shot: Shot, points: int) -> int:
        return points

    def soaker(self, shot: Shot, target: Profile) -> Profile:
        """The target, as far as its Toughness counts against this attack."""
        return target
