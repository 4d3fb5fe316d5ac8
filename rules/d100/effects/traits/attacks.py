"""Traits that change a creature's own attacks."""

import re
from collections.abc import Iterator
from typing import ClassVar

from rules.d100.attack.declaration import Attack, Circumstance, Mode, Shot
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import BARE_HANDS, Weapon
from rules.d100.checks.trial import Check
from rules.d100.effects.effect import Pool, Quality, Trait
from rules.d100.ruleset import Ruleset
from rules.d100.surroundings import Light
from rules.story import Term

_OF_THE_BODY = re.compile(
    r"(?<!power )(?<!chain )(?<!lightning )\b(?:beak|bite|claw|fang|finger|fist|hand|hoove|horn|jaw"
    r"|mandible|maw|pincer|sting|stinger|tail|talon|teeth|tentacle|tusk|wing|natural weapon)s?$",
    re.IGNORECASE,
)
_WARDED = re.compile(r"\b(?:wards?|warded|hexagramm\w+)\b", re.IGNORECASE)


def is_natural(weapon: Weapon) -> bool:
    marked = any(each.casefold() == "natural" for each in weapon.qualities)
    return weapon.melee and (marked or bool(_OF_THE_BODY.search(weapon.name)))


def _gaining(weapon: Weapon, *qualities: str) -> Weapon:
    """A quality that it has already keeps its own rating."""
    had = {each.partition("(")[0].strip().casefold() for each in weapon.qualities}
    new = (each for each in qualities if each.partition(" (")[0].casefold() not in had)
    return weapon.but(qualities=(*weapon.qualities, *new))


class Natural(Quality):
    """It is part of the creature, so it cannot Parry, be disarmed or be destroyed by a Parry."""

    can_parry = False


class DeadlyNaturalWeapons(Trait):
    """As Natural Weapons, but not Primitive."""

    spellings: ClassVar[tuple[str, ...]] = (
        "Deadly Natural Weapon",
        "Improved Natural Weapons",
        "Improved Natural Weapon",
    )
    specialised = True  # "(Claws)"

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        if weapon.name == BARE_HANDS.name:
            return weapon.but(damage="1d10", qualities=(Natural.name,))
        named = weapon.melee and self.covers(weapon.name)
        return _gaining(weapon, Natural.name) if named or is_natural(weapon) else weapon


class NaturalWeapons(DeadlyNaturalWeapons):
    """Unarmed, it does 1d10 + SB, Primitive (7 in the new lines). Listed claws keep their numbers.

    Such weapons cannot Parry or be disarmed. Give the Natural quality to one whose name is no part of a body.
    """

    spellings = ("Natural Weapon",)

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        if weapon.name != BARE_HANDS.name:
            return super().reshape(attack, weapon)
        if weapon.formula.dice.sides == 10:  # it has better already
            return _gaining(weapon, Natural.name)
        return _gaining(
            super().reshape(attack, weapon), "Primitive" if attack.rules.is_old else "Primitive (7)"
        )


class Toxic(Trait):
    """Its natural attacks have the Toxic quality, at its rating."""

    comes_last = True

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        quality = "Toxic" if self.rating is None else f"Toxic ({self.rating})"
        return _gaining(weapon, quality) if is_natural(weapon) else weapon


class WarpWeapons(Trait):
    """Its hits ignore armour, unless the target wears some that is named as warded or hexagrammic.

    Force fields still work.
    """

    spellings, comes_last = ("Warp Weapon",), True

    def armour(self, shot: Shot, points: int) -> int:
        warded = any(item.active and _WARDED.search(item.name) for item in shot.attack.target.gear)
        return points if warded or shot.attack.psychic else 0


class BrutalCharge(Trait):
    """A charge does its rating in extra damage. In the old lines that is always 3.

    A Horde's does 1d10 instead.
    """

    specialised = True  # "(Horde)"

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(d10s=pool.d10s + (shot.attack.mode is Mode.CHARGE and shot.attack.attacker.horde))

    def damage(self, shot: Shot) -> Iterator[Term]:
        if shot.attack.mode is Mode.CHARGE and not shot.attack.attacker.horde:
            yield self.term(3 if shot.attack.rules.is_old or self.rating is None else self.rating)


class AutoStabilised(Trait):
    """It always counts as braced. In the old lines it fires a burst as a half action."""

    name = "Auto-stabilised"

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return 0 if term.label == Circumstance.UNBRACED.label else term.value

    def halves(self, rules: Ruleset, who: Profile, action: str, halves: int) -> int:
        return min(halves, 1) if rules.is_old and action in {Mode.SEMI, Mode.FULL} else halves


class DarkSight(Trait):
    """Darkness costs it nothing."""

    name = "Dark-sight"

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return 0 if term.label == Circumstance.DARKNESS.label else term.value

    def immune(self, rules: Ruleset, who: Profile, to: str) -> bool:
        return to == Light.DARKNESS


class MultipleArms(Trait):
    """+10 to Climb and Swim. Where those are uses of Athletics, the GM adds it.

    In the new lines, an attack with two weapons has a blow for each pair of arms. Its rating counts the arms.
    """

    in_part = True

    def test(self, check: Check) -> Iterator[Term]:
        if check.test in {"climb", "swim"}:
            yield self.term(10)

    def blows(self, attack: Attack, blows: list[Attack]) -> list[Attack]:
        if attack.rules.is_old or not attack.off_hand or len(blows) < 2:
            return blows
        further = blows[-1].but(weapon=attack.weapon, off_hand=attack.off_hand, mode=attack.mode)
        return [*blows, *[further] * ((self.rating or 0) // 2 - 2)]
