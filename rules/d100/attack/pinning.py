"""Suppressing fire keeps heads down, whether or not it hits."""

from rules.d100.attack.declaration import Attack
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.checks.trial import resist
from rules.questions import Procedure
from rules.story import Line, Term, Tone


def face_pinning(attack: Attack, who: Profile) -> Procedure[Profile]:
    if not who.targetable or who.unconscious or Condition.PINNED in who.conditions:
        return who
    threat = Term("Pinning", getattr(attack.rules.numbers, f"pinning_{attack.mode.burst}"), "suppressing")
    result, who = yield from resist(attack.rules, who, Characteristic.WP, threat, "pinning")
    if result.success:
        return who
    yield Line(f"{who} is Pinned.", Tone.BAD, audience=who.witnesses)
    return who.suffering(Condition.PINNED)


def after_attack(attack: Attack, who: Profile, *, attacking: bool) -> Procedure[Profile]:
    """Melee ends Pinning. Being shot at makes it harder to shake off."""
    if Condition.PINNED not in who.conditions:
        return who
    if attack.weapon.melee or (attacking and attack.engaged):
        yield Line(f"{who} is in melee, and no longer Pinned.", Tone.GOOD, audience=who.witnesses)
        return who.free_of(Condition.PINNED)
    return who if attacking else who.but(under_fire=True)
