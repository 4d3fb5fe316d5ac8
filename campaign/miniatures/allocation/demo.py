"""The source's worked example, under names of our own: twenty soldiers shoot at ten raiders."""

from campaign.miniatures.game import Army
from rules.allocation.forces import Cover
from rules.allocation.units import Aim, Squad, Ticks, Troops, Unit, Weapon

_SOLDIER = Troops("Soldier", bs=3, t=3, save=5)
_RAIDER = Troops("Raider", bs=2, t=4, save=6, invulnerable=5, weapon="Handgun")

PLATOON = Unit(
    "Line platoon",
    8,
    (
        _SOLDIER.but(name="Sergeant", weapon="Flare pistol", character=True),
        _SOLDIER.but(weapon="Beam cannon", special=True),
        _SOLDIER,  # the cannon's loader
        _SOLDIER.but(weapon="Heat lance", special=True),
        _SOLDIER.but(count=16, weapon="Rifle"),
    ),
    (
        Weapon("Flare pistol", 7, ap=2, gets_hot=True),
        Weapon("Beam cannon", 9, ap=2),
        Weapon("Heat lance", 8, ap=1),
        Weapon("Rifle", 3, rapid_fire=True),
    ),
)
MOB = Unit(
    "Raider mob",
    7,
    (
        _RAIDER.but(name="Shaman", w=2, character=True, weapon=""),
        _RAIDER.but(name="Tinker", w=2, save=2, character=True),
        _RAIDER.but(name="Chief", w=2, character=True),
        _RAIDER.but(count=3),
        _RAIDER.but(weapon="Heavy gun", special=True),
        _RAIDER.but(count=3),
    ),
    (Weapon("Handgun", 4, ap=6), Weapon("Heavy gun", 5, shots=3, ap=5)),
)
ARMIES = Army("The Garrison", [PLATOON]), Army("The Raiders", [MOB])

_RIFLES, _TINKER, _IN_COVER = "4", "m2", ("m1", "m4", "m5", "m6")


def take_positions(platoon: Squad, mob: Squad) -> list[Squad]:
    """The rifles are in half range, the pistol reaches only the Tinker, and four of the mob have cover."""
    aim = Aim(ranges={"Flare pistol": Ticks((_TINKER,), only=True)}, close={_RIFLES: 16})
    covered = tuple(model.but(cover=Cover.COVER) for model in mob.models if model.id in _IN_COVER)
    return [platoon.but(aims={mob.id: aim}), mob.with_models(covered)]
