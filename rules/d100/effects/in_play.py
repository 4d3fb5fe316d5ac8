"""Which hooks an attack passes through."""

from functools import lru_cache

from rules.d100.attack.declaration import Attack
from rules.d100.character.weapon import Weapon
from rules.d100.effects.hooks import Hook
from rules.d100.effects.house import house_hooks
from rules.d100.effects.perk_hook import Perks, ammunition_of
from rules.d100.effects.qualities import qualities_of, read_qualities
from rules.d100.effects.qualities.hitting import Blast, Flame
from rules.d100.house_rules import Switch


def as_loaded(attack: Attack) -> Weapon:
    """The weapon, with the qualities of its ammunition."""
    weapon, loaded = attack.weapon, ammunition_of(attack)
    return weapon.but(qualities=(*weapon.qualities, *loaded.qualities)) if loaded else weapon


def hooks_of(attack: Attack) -> tuple[Hook, ...]:
    """Perks, then the qualities of the weapon and its ammunition. House rules have the last word."""
    weapon = as_loaded(attack) if attack.weapon.ammunition else attack.weapon
    perks = bool(attack.attacker.perks or attack.attacker.gear or weapon.perk)
    spray = ("Spray",) if attack.rules.numbers.flame_sprays and _is_flamer(attack.weapon) else ()
    return _hooks(perks, weapon.qualities + spray, attack.rules.house_rules)


def _is_flamer(weapon: Weapon) -> bool:
    """Not a burning blade, a fire bomb, or a gun that is loaded with incendiary rounds."""
    kinds = {type(each) for each in qualities_of(weapon)}
    return weapon.is_gun and Flame in kinds and Blast not in kinds


@lru_cache(maxsize=1024)
def _hooks(perks: bool, qualities: tuple[str, ...], switches: frozenset[Switch]) -> tuple[Hook, ...]:
    return (*([Perks()] if perks else ()), *read_qualities(qualities), *house_hooks(switches))


def sprays(attack: Attack) -> bool:
    return not all(hook.needs_test for hook in hooks_of(attack))


def needs_test(attack: Attack) -> bool:
    return not (attack.at_the_helpless or sprays(attack))


def hits_several(attack: Attack) -> bool:
    return any(hook.catches_several for hook in hooks_of(attack))


def blast_radius(attack: Attack) -> int:
    """In metres. 0 if it has no Blast, or none that is rated."""
    metres = next((hook.rating or 0 for hook in hooks_of(attack) if isinstance(hook, Blast)), 0)
    return metres + attack.rules.numbers.maximal_blast if metres and attack.maximal else metres


def catches_several(attack: Attack) -> bool:
    return attack.mode.suppresses or hits_several(attack)
