"""How much of a turn an attack takes."""

from collections.abc import Iterator

from rules.d100.actions.half_actions import FULL, HALF, overspending
from rules.d100.attack.declaration import Aim, Attack, Mode
from rules.d100.character.uses import ATTACK
from rules.story import Line, Tone

_FULL_ACTIONS = {Mode.CHARGE, Mode.ALL_OUT, Mode.CALLED, Mode.SUPPRESS_SEMI, Mode.SUPPRESS_FULL}


def halves_taken(attack: Attack) -> int:
    """Of the attacker, and of each helper. An aim that cannot share the attack's turn was taken before it."""
    numbers = attack.rules.numbers
    if attack.mode in _FULL_ACTIONS or attack.aim is Aim.HALF:
        return FULL
    halves = HALF if attack.mode is Mode.SINGLE else numbers.burst_halves
    return max(halves, numbers.two_weapon_halves) if attack.off_hand else halves


def attack_warnings(attack: Attack) -> Iterator[Line]:
    """At most one for each who takes part."""
    halves = halves_taken(attack)
    for who in (attack.attacker, *attack.helpers):
        if too_much := list(overspending(attack.rules.numbers, who, attack.round, halves)):
            yield from too_much
        elif who.used(ATTACK, attack.round):
            yield Line(f"{who} has already attacked this round.", Tone.NOTE, audience=who.confidants)
