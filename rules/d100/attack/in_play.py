"""Which hooks an attack passes through."""

from rules.d100.attack.declaration import Attack
from rules.d100.attack.hooks import Hook
from rules.d100.house import house_hooks
from rules.d100.qualities import qualities_of


def hooks_of(attack: Attack) -> tuple[Hook, ...]:
    """The weapon's qualities, then the house rules: those have the last word."""
    return (*qualities_of(attack.weapon), *house_hooks(attack.rules.house_rules))
