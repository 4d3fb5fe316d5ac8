"""Characteristic bonuses, and the movement that follows from them."""

from rules.d100.character.comrades import characteristic_term
from rules.d100.character.profile import AVERAGE_SIZE, Characteristic, Profile
from rules.d100.effects.effect import Effect
from rules.d100.effects.in_play import effects_of
from rules.d100.ruleset import Ruleset
from rules.record import Record
from rules.story import Term


def base_bonus(who: Profile, characteristic: Characteristic) -> int:
    return who.score(characteristic) // 10


def score_changes(rules: Ruleset, who: Profile, characteristic: Characteristic) -> list[Term]:
    """What comrades and effects do to the score on the sheet."""
    terms = [characteristic_term(rules, who)] if who.comrades else []
    for each in effects_of(rules, who).at(Effect.score):
        terms += each.score(rules, who, characteristic)
    return terms


def score_in_play(rules: Ruleset, who: Profile, characteristic: Characteristic) -> int:
    changes = score_changes(rules, who, characteristic)
    return max(0, who.score(characteristic) + sum([term.value for term in changes]))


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
    move = Movement(half, numbers.full_move * half, numbers.charge_move * half, numbers.run_move * half)
    for each in effects_of(rules, who).at(Effect.movement):
        move = each.movement(rules, who, move)
    return move
