"""Talents for handling weapons: two at once, the heavy, the unfamiliar, and seeing to them quickly."""

from collections.abc import Iterator
from typing import ClassVar

from rules.d100.actions.half_actions import HALF
from rules.d100.attack.declaration import Attack, Circumstance, Shot, holding, is_trained, two_weapons_like
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import Weapon, WeaponClass
from rules.d100.effects.effect import Talent
from rules.d100.effects.qualities.hitting import Balanced
from rules.d100.ruleset import Ruleset
from rules.story import Term

EASED_BY = 10
UNTRAINED = Term("untrained weapon", -20, "talent_weapon_training")
_SAME_GROUP = (("sp", "solid projectile"), ("primitive", "low-tech"), ("flame", "flamer"), ("las", "laser"))


class TwoWeaponWielder(Talent):
    """(Melee) or (Ranged): an attack with a weapon in each hand. A gun with a blade needs both kinds."""

    name = "Two-Weapon Wielder"
    spellings = ("Two-Weapon Fighting",)
    specialised = True

    def trains(self, way: str) -> bool:
        kinds = (Weapon(category=each) for each in (WeaponClass.MELEE, WeaponClass.PISTOL))
        return any(way == two_weapons_like(weapon) and self.suits(weapon) for weapon in kinds)


class _TwoHanded(Talent):
    """It eases the penalty for two weapons, for a pair that it fits."""

    def fits(self, attack: Attack, pair: tuple[Weapon, Weapon]) -> bool:
        raise NotImplementedError

    def eased(self, penalty: int) -> int:
        return min(0, penalty + EASED_BY)

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        other = attack.off_hand if term.label == "two weapons" and term.value < 0 else None
        return self.eased(term.value) if other and self.fits(attack, (attack.weapon, other)) else term.value


class Ambidextrous(_TwoHanded):
    """No penalty for the off hand. With Two-Weapon Wielder, the penalty for two weapons is 10 less."""

    def fits(self, attack: Attack, pair: tuple[Weapon, Weapon]) -> bool:
        return all(is_trained(attack.rules, attack.attacker, two_weapons_like(each)) for each in pair)

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return 0 if term.label == Circumstance.OFF_HAND.label else super().amend_to_hit(attack, term)


class TwoWeaponMaster(_TwoHanded):
    """Two one-handed weapons attack at no penalty."""

    name = "Two-Weapon Master"

    def fits(self, attack: Attack, pair: tuple[Weapon, Weapon]) -> bool:
        return not any(each.category in {WeaponClass.BASIC, WeaponClass.HEAVY} for each in pair)

    def eased(self, penalty: int) -> int:
        return 0


class Gunslinger(_TwoHanded):
    """With two pistols, the penalty for two weapons is 10 less."""

    def fits(self, attack: Attack, pair: tuple[Weapon, Weapon]) -> bool:
        return all(each.category is WeaponClass.PISTOL for each in pair)


class BladeDancer(_TwoHanded):
    """With two Balanced melee weapons, the penalty for two weapons is 10 less."""

    def fits(self, attack: Attack, pair: tuple[Weapon, Weapon]) -> bool:
        held = (holding(attack.rules, attack.attacker, each) for each in pair)
        return all(each.weapon.melee and each.effects.find(Balanced) for each in held)


class Sidearm(_TwoHanded):
    """With a pistol and a melee weapon, the penalty for two weapons is 10 less."""

    def fits(self, attack: Attack, pair: tuple[Weapon, Weapon]) -> bool:
        return {each.category for each in pair} == {WeaponClass.PISTOL, WeaponClass.MELEE}


class WeaponTraining(Talent):
    """(Las), (Chain) and so on. Once a sheet lists any, a weapon of another group is at -20 to hit.

    Its spray is +20 to avoid, or +30 if it is also Heavy and unbraced.
    A weapon whose group is left blank is never untrained. (Universal), or no brackets, covers every group.
    """

    spellings: ClassVar[tuple[str, ...]] = (
        "Exotic Weapon Training",
        "Astartes Weapon Training",
        "Legion Weapon Training",
    )
    specialised = True
    only: ClassVar[WeaponClass | None] = None

    def teaches(self, weapon: Weapon) -> bool:
        group = weapon.group.casefold()
        names = next((each for each in _SAME_GROUP if group in each), (group,))
        listed = not self.speciality or self.covers("universal", weapon.name, *names)
        return listed and self.only in {None, weapon.category}

    def _finds_untrained(self, attack: Attack) -> bool:
        """The first speaks for all."""
        if not attack.weapon.group or self is not attack.effects.find(WeaponTraining):
            return False
        if attack.attacker.has_mounted(attack.weapon):
            return False
        trainings = (each for each in attack.effects.all if isinstance(each, WeaponTraining))
        return not any(each.teaches(attack.weapon) for each in trainings)

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if self._finds_untrained(attack):
            yield UNTRAINED

    def hinders(self, shot: Shot, purpose: str) -> Iterator[Term]:
        attack = shot.attack
        if purpose == "spray" and self._finds_untrained(attack):
            heavy = attack.weapon.category is WeaponClass.HEAVY
            wild = heavy and Circumstance.UNBRACED in attack.circumstances
            yield UNTRAINED.but(label="unskilled spray", value=30 if wild else 20)


class BasicWeaponTraining(WeaponTraining):
    """Weapon Training, for Basic weapons only."""

    spellings, only = (), WeaponClass.BASIC


class PistolTraining(WeaponTraining):
    """Weapon Training, for pistols only."""

    spellings, only = ("Pistol Weapon Training",), WeaponClass.PISTOL


class HeavyWeaponTraining(WeaponTraining):
    """Weapon Training, for Heavy weapons only."""

    spellings, only = (), WeaponClass.HEAVY


class MeleeWeaponTraining(WeaponTraining):
    """Weapon Training, for melee weapons only."""

    spellings, only = (), WeaponClass.MELEE


class ThrownWeaponTraining(WeaponTraining):
    """Weapon Training, for thrown weapons only."""

    spellings, only = (), WeaponClass.THROWN


class ArmsMaster(Talent):
    """A ranged weapon that they are not trained in is at -10, not -20."""

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return (
            max(term.value, -10) if term.label == UNTRAINED.label and not attack.weapon.melee else term.value
        )


class BulgingBiceps(Talent):
    """A Heavy weapon needs no bracing."""

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return 0 if term.label == Circumstance.UNBRACED.label else term.value


class RapidReload(Talent):
    """Reloading takes half as long, rounded down."""

    def halves(self, rules: Ruleset, who: Profile, action: str, halves: int) -> int:
        return halves // 2 if action == "reload" else halves


class QuickDraw(Talent):
    """Readying a weapon is free."""

    def halves(self, rules: Ruleset, who: Profile, action: str, halves: int) -> int:
        return 0 if action == "ready-weapon" else halves


class TechnicalKnock(Talent):
    """Clearing a jam is a half action."""

    def halves(self, rules: Ruleset, who: Profile, action: str, halves: int) -> int:
        return min(halves, HALF) if action == "clear_jam" else halves
