"""What an attack uses up: ammunition, and some of the turn."""

from collections.abc import Iterator

from rules.d100.actions.half_actions import FULL, HALF, overspending
from rules.d100.attack.declaration import Aim, Attack, Mode, Shot
from rules.d100.attack.to_hit import rounds_fired
from rules.d100.character.comrades import has_loader
from rules.d100.character.profile import Profile
from rules.d100.character.uses import ATTACK
from rules.d100.character.weapon import Weapon
from rules.d100.effects.in_play import hooks_of
from rules.d100.effects.perk_hook import ammunition_of
from rules.d100.effects.qualities.hitting import Reliable
from rules.dice import D10
from rules.questions import Procedure, roll
from rules.story import Line, Tone


def jam_stands(attack: Attack) -> Procedure[bool]:
    """In the old lines a Reliable weapon gets a d10 to shake it off."""
    who, needed = attack.attacker, attack.rules.numbers.reliable_jam_stands
    if not jams_are_confirmed(attack):
        return True
    thrown = yield from roll("jam", who, f"Reliable: the jam stands on {needed} or more", D10)
    stands = thrown.total >= needed
    text = f"Reliable: the {attack.weapon.name} {'jams all the same' if stands else 'does not jam'}."
    yield Line(text, Tone.BAD if stands else Tone.GOOD, thrown, audience=who.onlookers)
    return stands


def jams_are_confirmed(attack: Attack) -> bool:
    reliable = any(isinstance(hook, Reliable) for hook in hooks_of(attack))
    return reliable and attack.rules.numbers.reliable_confirms


def spend(shot: Shot, attacker: Profile) -> Procedure[tuple[Weapon, Profile]]:
    """The weapon afterwards, and the attacker who holds it. A jam spends nothing."""
    attack, weapon = shot.attack, shot.attack.weapon
    if shot.result.jammed:
        weapon = weapon.but(jammed=True)
        return weapon, attacker.holding(weapon)
    rounds = rounds_fired(attack)
    if weapon.ammo is not None and not has_loader(attack.attacker):
        weapon = weapon.but(ammo=weapon.ammo - rounds)
    for hook in hooks_of(attack):
        weapon = hook.strained(shot, hook.spent(attack, weapon))
    if loaded := ammunition_of(attack):
        left = loaded.but(count=max(0, loaded.count - rounds))
        attacker = attacker.but(gear=tuple(left if item is loaded else item for item in attacker.gear))
        yield Line(f"{loaded.name}: {left.count or 'none'} left.", Tone.NOTE, audience=attacker.confidants)
    return weapon, attacker.holding(weapon)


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
