"""Changes to a sheet that need no test."""

from rules.d100.character.profile import Characteristic, Kind, Profile, plain
from rules.d100.character.weapon import DamageType, Weapon, WeaponClass
from rules.record import Refused

TAIL, TAIL_AGILITY = "Serpentine Tail", 3
FANGS = Weapon("Razor Fangs", WeaponClass.MELEE, damage="1d10", type=DamageType.RENDING)
BAYONET = Weapon("Bayonet", WeaponClass.MELEE, damage="1d10", type=DamageType.RENDING)


def dress_up(who: Profile) -> Profile:
    if who.fine_clothes:
        raise Refused(f"{who} is already in fine clothes.")
    return who.but(fine_clothes=True)


def dress_down(who: Profile) -> Profile:
    if not who.fine_clothes:
        raise Refused(f"{who} is not in fine clothes.")
    return who.but(fine_clothes=False)


def unmask(who: Profile) -> Profile:
    if not who.disguise:
        raise Refused(f"{who} is not in disguise.")
    return who.but(disguise=0)


def grow_tail(who: Profile) -> Profile:
    held = set(map(plain, who.traits))
    if plain(TAIL) in held:
        raise Refused(f"{who} already has a {TAIL}.")
    agility = max(TAIL_AGILITY, who.unnatural.get(Characteristic.AG, 0))
    return who.but(
        traits=(*who.traits, *(trait for trait in (TAIL, "Crawler") if plain(trait) not in held)),
        unnatural={**who.unnatural, Characteristic.AG: agility},
    )


def grow_fangs(who: Profile) -> Profile:
    return _armed(who, FANGS)


def fix_bayonet(who: Profile) -> Profile:
    if who.kind is not Kind.TROOP:
        raise Refused(f"Bayonets come with Imperial Guard Troops, and {who} is not a Troop.")
    if not any("lasgun" in plain(weapon.name) for weapon in who.weapons):
        raise Refused(f"{who} has no weapon called a lasgun to fix it to.")
    return _armed(who, BAYONET)


def _armed(who: Profile, weapon: Weapon) -> Profile:
    if any(plain(held.name) == plain(weapon.name) for held in who.weapons):
        raise Refused(f"{who} already has that weapon: {weapon.name}.")
    return who.but(weapons=(*who.weapons, weapon))
