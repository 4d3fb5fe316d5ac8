"""How well a weapon or a piece of armour is made. A force field's is in its `Item`."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.character.body import Location
from rules.d100.character.gear import ItemKind
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.character.uses import HIT
from rules.d100.character.weapon import Craftsmanship, Weapon
from rules.d100.checks.trial import NEVER_JAMS, Check, Result
from rules.d100.effects.effect import Gear
from rules.d100.effects.reshaping import gaining, has, losing
from rules.d100.ruleset import Ruleset
from rules.story import Term


class _Made(Gear):
    comes_last = True
    in_melee = 0

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.weapon.melee:
            yield self.term(self.in_melee)


class PoorWeapon(_Made):
    """In melee, -10 to hit. A gun is Unreliable, or if it was already, jams on any miss."""

    name, in_melee = "Poor weapon", -10

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        return gaining(losing(weapon, "Reliable"), "Unreliable") if weapon.is_gun else weapon

    def result(self, check: Check, result: Result) -> Result:
        gun = check.attack.weapon if check.attack and "attack" in check.purposes else None
        hopeless = gun and gun.is_gun and has(gun, "Unreliable") and not has(gun, "Overheats")
        return result.but(jammed=True) if hopeless and not result.success else result


class GoodWeapon(_Made):
    """In melee, +5 to hit. A gun stops being Unreliable, or if it never was, is Reliable."""

    name, in_melee = "Good weapon", 5

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        if not weapon.is_gun:
            return weapon
        return losing(weapon, "Unreliable") if has(weapon, "Unreliable") else gaining(weapon, "Reliable")


class BestWeapon(_Made):
    """In melee, +10 to hit and +1 damage. A gun never jams or overheats."""

    name, in_melee = "Best weapon", 10

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        return losing(weapon, "Overheats") if weapon.is_gun else weapon

    def jams_from(self, attack: Attack, roll: int) -> int:
        return NEVER_JAMS

    def damage(self, shot: Shot) -> Iterator[Term]:
        if shot.attack.weapon.melee:
            yield self.term(1)


def _better_by(who: Profile, location: Location, made: Craftsmanship) -> int:
    """What a point on every piece of that make comes to. It is nothing under a better piece."""
    worn, finer, added = who.armour.at(location), 0, 0
    for item in who.gear:
        if item.armour and item.active and (points := item.armour.at(location)):
            fine = item.kind is ItemKind.ARMOUR and item.craftsmanship is made
            if item.adds:
                added += fine
            else:
                worn, finer = max(worn, points), max(finer, points + fine)
    return added + (finer > worn)


class PoorArmour(Gear):
    """While any is worn, Agility tests are at -10."""

    name = "Poor armour"

    def test(self, check: Check) -> Iterator[Term]:
        if check.characteristic is Characteristic.AG:
            yield self.term(-10)


class GoodArmour(Gear):
    """It has one more point against the first hit that its wearer takes in a round."""

    name = "Good armour"

    def armour_against(self, shot: Shot, target: Profile, location: Location) -> Iterator[Term]:
        if not (shot.landed or target.used(HIT, shot.attack.round)):
            yield self.term(_better_by(target, location, Craftsmanship.GOOD))


class BestArmour(Gear):
    """It has one more point wherever it covers, and weighs half as much."""

    name = "Best armour"

    def armour_points(self, rules: Ruleset, who: Profile, location: Location) -> Iterator[Term]:
        yield self.term(_better_by(who, location, Craftsmanship.BEST))
