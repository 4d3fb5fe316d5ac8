"""The places where a weapon quality or a house rule can change an attack."""

from collections.abc import Iterable
from typing import ClassVar

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import Weapon
from rules.questions import Procedure, settled
from rules.record import Record
from rules.story import Term


class Pool(Record, frozen=True):
    """The damage dice of one hit."""

    kept: int
    dropped: int = 0
    d10s: int = 0  # more dice, which are d10s whatever the weapon's own are
    least: int = 1  # each die counts at least this
    most: int = 100
    fury_from: int = 10
    calm_d10s: int = 0  # more d10s, which never set off Fury
    throws: int = 1  # `kept` and `dropped` are shared evenly among this many throws


class Hook:
    """Override the steps that your rule changes. They are listed in the order that an attack meets them."""

    catches_several: ClassVar[bool] = False  # others beside the target can be caught
    needs_test: ClassVar[bool] = True  # if not, those who are caught test Agility in place of a reaction
    can_be_parried: ClassVar[bool] = True

    def to_hit(self, attack: Attack) -> Iterable[Term]:
        """Modifiers to the attack test. Raise `Refused` here to forbid the attack."""
        return ()

    def jams_from(self, attack: Attack, roll: int) -> int:
        return roll

    def rounds_a_shot(self, attack: Attack, rounds: int) -> int:
        return rounds

    def hits(self, shot: Shot, hits: int) -> int:
        return hits

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool

    def damage(self, shot: Shot) -> Iterable[Term]:
        """What is added to every hit."""
        return ()

    def pen(self, shot: Shot, pen: int) -> int:
        return pen

    def is_primitive(self, attack: Attack) -> bool:
        """Whether armour counts double, unless it is Primitive too."""
        return False

    def armour(self, shot: Shot, points: int) -> int:
        return points

    def soaker(self, shot: Shot, target: Profile) -> Profile:
        """The target, as far as its Toughness counts against this attack."""
        return target

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        """What else befalls a living target who was hit. `wounds` is what all the hits did."""
        return settled(target)

    def backfire(self, shot: Shot, attacker: Profile) -> Procedure[Profile]:
        """What befalls the attacker, hit or miss."""
        return settled(attacker)

    def spent(self, attack: Attack, weapon: Weapon) -> Weapon:
        """The weapon after an attack that did not jam it."""
        return weapon

    def strained(self, shot: Shot, weapon: Weapon) -> Weapon:
        """The weapon after that, where it depends on the roll."""
        return weapon
