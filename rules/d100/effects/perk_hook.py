"""Perks in an attack: the attacker's own, the weapon's, and those of the ammunition in it."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Aim, Attack, Mode, Shot
from rules.d100.character.gear import Item, ItemKind
from rules.d100.character.profile import plain
from rules.d100.effects.hooks import Hook
from rules.d100.effects.perks import RULE, Boosts, carried, read_perks
from rules.story import Term


def ammunition_of(attack: Attack) -> Item | None:
    """The special ammunition that the weapon is loaded with, while any is left."""
    if not attack.weapon.ammunition:
        return None
    loads = (item for item in attack.attacker.gear if item.kind is ItemKind.AMMUNITION and item.count)
    return next((item for item in loads if item.name == attack.weapon.ammunition), None)


class Perks(Hook):
    def to_hit(self, attack: Attack) -> Iterator[Term]:
        return _terms(attack, Boosts.HIT)

    def damage(self, shot: Shot) -> Iterator[Term]:
        return _terms(shot.attack, Boosts.DAMAGE)

    def pen(self, shot: Shot, pen: int) -> int:
        return max(0, pen + sum([term.value for term in _terms(shot.attack, Boosts.PEN)]))


def _terms(attack: Attack, subject: Boosts) -> Iterator[Term]:
    perks = list(carried(attack.attacker))
    for source in (attack.weapon, ammunition_of(attack)):
        if source and source.perk:
            perks += [(source.name, perk) for perk in read_perks(source.perk)]
    for name, perk in perks:
        if perk.subject == subject and perk.holds(attack.attacker, _circumstances(attack)):
            yield Term(name, perk.value, RULE)


def _circumstances(attack: Attack) -> frozenset[str]:
    weapon, target = attack.weapon, attack.target
    true = [
        "in melee" if weapon.melee else "at range",
        "when charging" if attack.mode is Mode.CHARGE else "",
        "when aiming" if attack.aim is not Aim.NONE else "",
        *(
            f"with {name}"
            for name in (weapon.name, weapon.category, f"{weapon.category} weapon", f"{weapon.type} weapon")
        ),
        *(f"against {name}" for name in (target.kind, target.creature, *target.traits)),
    ]
    return frozenset(plain(each.removesuffix("s")) for each in true)
