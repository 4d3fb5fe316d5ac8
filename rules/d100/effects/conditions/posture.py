"""Conditions that change a sum: the sufferer's own, or that of an attack on them."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Attack, Band
from rules.d100.character.profile import Characteristic
from rules.d100.checks.trial import Check
from rules.d100.effects.effect import ConditionEffect
from rules.story import Term

_ATTACKS = "circumstances"


class Surprised(ConditionEffect):
    """Easier to hit."""

    def to_be_hit(self, attack: Attack) -> Iterator[Term]:
        yield Term("target surprised", attack.rules.numbers.surprised, _ATTACKS)


class Stunned(ConditionEffect):
    """Easier to hit."""

    def to_be_hit(self, attack: Attack) -> Iterator[Term]:
        yield Term("target stunned", attack.rules.numbers.stunned, _ATTACKS)


class Prone(ConditionEffect):
    """Easier to strike and harder to shoot, and worse at striking and reacting."""

    def to_be_hit(self, attack: Attack) -> Iterator[Term]:
        numbers = attack.rules.numbers
        close = attack.range_band is Band.POINT_BLANK
        at_range = numbers.prone_at_point_blank if close else numbers.prone_at_range
        yield Term("target prone", numbers.prone_in_melee if attack.weapon.melee else at_range, _ATTACKS)

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.weapon.melee:
            yield Term("prone", attack.rules.numbers.striking_prone, _ATTACKS)

    def test(self, check: Check) -> Iterator[Term]:
        if "reaction" in check.purposes and check.test in {"dodge", "parry"}:
            yield Term("prone", getattr(check.rules.numbers, f"prone_{check.test}"), self.rule)


class Pinned(ConditionEffect):
    """Shoots worse, unless engaged."""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if not (attack.weapon.melee or attack.engaged):
            yield Term("Pinned", attack.rules.numbers.pinned, _ATTACKS)


class Blinded(ConditionEffect):
    """Easier to strike, and worse at Weapon Skill and Ballistic Skill."""

    def to_be_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.weapon.melee:
            yield Term("target blinded", attack.rules.numbers.target_blinded, _ATTACKS)

    def test(self, check: Check) -> Iterator[Term]:
        if check.characteristic in {Characteristic.WS, Characteristic.BS}:
            yield Term("blinded", getattr(check.rules.numbers, f"blinded_{check.characteristic}"), self.rule)


class _Held(ConditionEffect):
    def to_hit(self, attack: Attack) -> Iterator[Term]:
        yield Term(
            self.name.lower(), getattr(attack.rules.numbers, f"fighting_{self.name.lower()}"), self.rule
        )

    def test(self, check: Check) -> Iterator[Term]:
        if check.attack and "reaction" in check.purposes:
            yield from self.to_hit(check.attack)


class Grappled(_Held):
    """Easier to strike, and worse at attacking and reacting."""

    def to_be_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.weapon.melee:
            yield Term("target grappled", attack.rules.numbers.target_grappled, _ATTACKS)


class Snared(_Held):
    """Easier to hit, and worse at attacking and reacting."""

    def to_be_hit(self, attack: Attack) -> Iterator[Term]:
        yield Term("target snared", attack.rules.numbers.target_snared, _ATTACKS)
