"""Which hooks an attack passes through."""

from functools import lru_cache

from rules.d100.attack.declaration import Attack
from rules.d100.attack.hooks import Hook
from rules.d100.attack.perk_hook import Perks, ammunition_of
from rules.d100.house import house_hooks
from rules.d100.house_rules import Switch
from rules.d100.qualities import read_qualities
from rules.d100.weapon import Weapon


def as_loaded(attack: Attack) -> Weapon:
    """The weapon, with the qualities of its ammunition."""
    weapon, loaded = attack.weapon, ammunition_of(attack)
    return weapon.but(qualities=(*weapon.qualities, *loaded.qualities)) if loaded else weapon


def hooks_of(attack: Attack) -> tuple[Hook, ...]:
    """Perks, then the qualities of the weapon and its ammunition. House rules have the last word."""
    weapon = as_loaded(attack) if attack.weapon.ammunition else attack.weapon
    perks = bool(attack.attacker.perks or attack.attacker.gear or weapon.perk)
    return _hooks(perks, weapon.qualities, attack.rules.house_rules)


@lru_cache(maxsize=1024)
def _hooks(perks: bool, qualities: tuple[str, ...], switches: frozenset[Switch]) -> tuple[Hook, ...]:
    return (*([Perks()] if perks else ()), *read_qualities(qualities), *house_hooks(switches))


def needs_test(attack: Attack) -> bool:
    return all(hook.needs_test for hook in hooks_of(attack))


def hits_several(attack: Attack) -> bool:
    return any(hook.catches_several for hook in hooks_of(attack))


def catches_several(attack: Attack) -> bool:
    return attack.mode.suppresses or hits_several(attack)
