"""Giving a weapon qualities and taking them away, however its sheet spells them."""

from rules.d100.character.weapon import Weapon
from rules.d100.effects.registry import read_effect
from rules.d100.ruleset import EffectKind


def _is(written: str, quality: str) -> bool:
    found = read_effect(EffectKind.QUALITY, written)
    return found is not None and found.name == quality


def has(weapon: Weapon, quality: str) -> bool:
    return any(_is(each, quality) for each in weapon.qualities)


def gaining(weapon: Weapon, *qualities: str) -> Weapon:
    return weapon.but(qualities=(*weapon.qualities, *qualities))


def losing(weapon: Weapon, quality: str) -> Weapon:
    return weapon.but(qualities=tuple(each for each in weapon.qualities if not _is(each, quality)))
