"""Light troops and their captain, against heavy infantry and a walker."""

from campaign.miniatures.game import Army
from rules.evasion.units import Model, Role, Unit, Weapon

RIFLE = Weapon("Rifle", strength=3)
PISTOL = Weapon("Pistol", strength=3)
TANK_GUN = Weapon("Tank gun", strength=8, damage=3, against_cover=-1, against_armour=1)
REPEATER = Weapon("Repeater", strength=4, shots=2)
TORCH = Weapon("Torch", strength=4, shots=3, against_cover=2, against_armour=-1)
CANNON = Weapon("Cannon", strength=6, shots=2, damage=2)

MILITIA = Unit(
    name="Orchard Militia",
    evasion=3,
    models=(
        Model("Rifleman", 8, ("Rifle",)),
        Model("Gunner", 1, ("Tank gun",)),
        Model("Reeve", 1, ("Rifle",)),
    ),
    weapons=(RIFLE, TANK_GUN),
)
CAPTAIN = Unit(
    name="Captain Maren",
    bs=4,
    evasion=3,
    wounds=2,
    ld=9,
    nerve=4,
    force_leader=True,
    models=(Model("Captain"),),
    weapons=(PISTOL,),
)
IRONCLADS = Unit(
    name="Ironclads",
    role=Role.ARMOURED,
    bs=4,
    evasion=2,
    armour=5,
    ld=8,
    nerve=4,
    models=(Model("Ironclad", 4, ("Repeater",)), Model("Torchbearer", 1, ("Torch",))),
    weapons=(REPEATER, TORCH),
)
WALKER = Unit(
    name="Siege Walker",
    role=Role.BIG,
    evasion=1,
    armour=7,
    wounds=3,
    nerve=5,
    models=(Model("Walker"),),
    weapons=(CANNON,),
)
DEMO = Army("The Valley", [MILITIA, CAPTAIN]), Army("The Iron Host", [IRONCLADS, WALKER])
