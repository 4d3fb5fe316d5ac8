"""What an attack uses up."""

from rules.d100.attack.declaration import Shot
from rules.d100.attack.in_play import hooks_of
from rules.d100.attack.perk_hook import ammunition_of
from rules.d100.attack.to_hit import rounds_fired
from rules.d100.comrades import has_loader
from rules.d100.profile import Profile
from rules.d100.weapon import Weapon
from rules.questions import Procedure
from rules.story import Line, Tone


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
        weapon = hook.spent(attack, weapon)
    if loaded := ammunition_of(attack):
        left = loaded.but(count=max(0, loaded.count - rounds))
        attacker = attacker.but(gear=tuple(left if item is loaded else item for item in attacker.gear))
        yield Line(f"{loaded.name}: {left.count or 'none'} left.", Tone.NOTE, audience=attacker.confidants)
    return weapon, attacker.holding(weapon)
