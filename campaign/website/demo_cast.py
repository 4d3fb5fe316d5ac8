"""The people of the demo campaign, all of our own invention."""

from rules.d100.profile import Armour, Kind, Profile, Reacts
from rules.d100.weapon import DamageType, Weapon, WeaponClass


def _gun(name: str, metres: int, rof: str, damage: str, clip: int) -> Weapon:
    return Weapon(name, range=metres, rof=rof, damage=damage, ammo=clip, clip=clip)


def _blade(name: str, damage: str) -> Weapon:
    return Weapon(name, WeaponClass.MELEE, damage=damage, type=DamageType.RENDING)


def _person(name: str, kind: Kind, scores: str, wounds: int, armour: Armour, *weapons: Weapon) -> Profile:
    """`scores` runs from WS to Fel, as on a stat line."""
    fields = ("ws", "bs", "s", "t", "ag", "intelligence", "per", "wp", "fel")
    fate = 3 if kind is Kind.PC else 0
    return Profile(name=name, kind=kind, wounds=wounds, armour=armour, weapons=weapons, swaps_die=True).but(
        fate=fate,
        fate_threshold=fate,
        reacts=Reacts.ASK if kind is Kind.PC else Reacts.ALWAYS,
        **dict(zip(fields, map(int, scores.split()), strict=True)),
    )


SLUG_CARBINE = _gun("Slug carbine", 80, "S/3/8", "1d10+3", 24).but(pen=1)
COIL_RIFLE = _gun("Coil rifle", 140, "S/-/-", "1d10+5", 6).but(pen=3, qualities=("Accurate",))
ARC_CARBINE = _gun("Arc carbine", 70, "S/2/-", "1d10+4", 40).but(
    type=DamageType.ENERGY, qualities=("Reliable",)
)
HAND_MORTAR = _gun("Breach pistol", 25, "S/-/-", "1d10+5", 5).but(category=WeaponClass.PISTOL, pen=2)
RIVET_GUN = _gun("Rivet gun", 50, "S/-/6", "1d10+5", 36).but(pen=2, qualities=("Unreliable",))
KNIFE = _blade("Boot knife", "1d5+1")
SAW_GLAIVE = _blade("Saw glaive", "1d10+3").but(pen=2, qualities=("Tearing",))

PARTY = (
    _person(
        "Ysolde Varn", Kind.PC, "33 44 30 35 41 36 39 35 37", 18, Armour(0, 4, 4, 3), SLUG_CARBINE, KNIFE
    ).but(skills={"dodge": 10, "awareness": 10, "athletics": 0, "command": 0, "scrutiny": 0, "navigate": 0}),
    _person(
        "Brother Odrec",
        Kind.PC,
        "46 29 43 42 31 28 30 44 35",
        22,
        Armour(3, 5, 4, 4),
        SAW_GLAIVE,
        HAND_MORTAR,
    ).but(skills={"parry": 10, "athletics": 10, "intimidate": 10, "dodge": 0, "charm": 0}),
    _person(
        "Tamsin Quill", Kind.PC, "27 47 26 29 45 38 43 31 30", 15, Armour(0, 3, 2, 2), COIL_RIFLE, KNIFE
    ).but(skills={"stealth": 20, "dodge": 10, "acrobatics": 10, "security": 0, "deceive": 0, "athletics": 0}),
    _person("Hask-9", Kind.PC, "31 36 37 40 27 48 34 38 22", 20, Armour(4, 5, 5, 4), ARC_CARBINE, KNIFE).but(
        skills={"tech-use": 20, "medicae": 10, "logic": 10, "operate": 0}
    ),
)
GUNHAND = _person(
    "Gunhand", Kind.TROOP, "30 35 32 31 30 24 28 26 31", 10, Armour(0, 3, 2, 0), SLUG_CARBINE, KNIFE
).but(skills={"athletics": 0})
FOREMAN = _person(
    "Foreman Krell", Kind.ELITE, "42 40 44 43 33 31 35 38 40", 19, Armour(2, 5, 4, 4), RIVET_GUN, SAW_GLAIVE
).but(skills={"dodge": 0, "parry": 0, "intimidate": 10, "command": 10, "athletics": 0})
MARKSMAN = _person(
    "Gantry marksman", Kind.ELITE, "26 46 29 30 39 30 44 32 24", 13, Armour(0, 2, 2, 2), COIL_RIFLE
).but(skills={"dodge": 10, "stealth": 10})
