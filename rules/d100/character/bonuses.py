"""Characteristic bonuses, and the movement that follows from them."""

from rules.d100.character.comrades import characteristic_term
from rules.d100.character.profile import AVERAGE_SIZE, Characteristic, Profile
from rules.d100.ruleset import Ruleset
from rules.record import Record


def base_bonus(who: Profile, characteristic: Characteristic) -> int:
    return who.score(characteristic) // 10


def score_in_play(rules: Ruleset, who: Profile, characteristic: Characteristic) -> int:
    """The score on the sheet, raised by any comrades."""
    return who.score(characteristic) + (characteristic_term(rules, who).value if who.comrades else 0)


def bonus(rules: Ruleset, who: Profile, characteristic: Characteristic) -> int:
    """The tens digit. Unnatural multiplies it in the old lines, and adds to it in the new."""
    base, unnatural = score_in_play(rules, who, characteristic) // 10, who.unnatural.get(characteristic, 0)
    return base * max(1, unnatural) if rules.numbers.unnatural_multiplies else base + unnatural


class Movement(Record, frozen=True):
    """In metres."""

    half: int
    full: int
    charge: int
    run: int


def movement(rules: Ruleset, who: Profile) -> Movement:
    """Unnatural Agility that multiplies the bonus makes nobody faster."""
    numbers = rules.numbers
    mover = who.but(unnatural={}) if numbers.unnatural_multiplies else who
    half = max(1, bonus(rules, mover, Characteristic.AG) + who.size - AVERAGE_SIZE)
    return Movement(half, numbers.full_move * half, numbers.charge_move * half, numbers.run_move * half)
