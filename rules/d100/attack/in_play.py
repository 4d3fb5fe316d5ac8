"""Which hooks an attack passes through."""

from rules.d100.attack.declaration import Attack
from rules.d100.attack.hooks import Hook
from rules.d100.attack.perk_hook import Perks, ammunition_of
from rules.d100.house import house_hooks
from rules.d100.qualities import qualities_of


def hooks_of(attack: Attack) -> tuple[Hook, ...]:
    """Perks, then the qualities of the weapon and its ammunition. House rules have the last word."""
    weapon, loaded = attack.weapon, ammunition_of(attack)
    if loaded:
        weapon = weapon.but(
            qualities=(
                *weapon.qualities,
                *(each for each in loaded.qualities if each not in weapon.qualities),
            )
        )
    return (Perks(), *qualities_of(weapon), *house_hooks(attack.rules.house_rules))
