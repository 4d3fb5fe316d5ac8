from django import forms

import campaign.miniatures.evasion.wizards  # noqa: F401
from campaign.characters.editor.fields import Names, Number, name_field
from campaign.miniatures.evasion.state import KIND, Battlefield, Place
from campaign.miniatures.game import Army, Game, in_line, register_game
from rules.evasion.units import (
    BEST_STAT,
    MOST_MODELS,
    MOST_PIERCING,
    MOST_SHOTS,
    MOST_WOUNDS,
    Fielded,
    Model,
    Role,
    Unit,
    Weapon,
)
from rules.sides import Side
from rules.story import counted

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


class UnitForm(forms.Form):
    role = forms.ChoiceField(label="Meant as", choices=[(each.value, each.capitalize()) for each in Role])
    bs = Number("BS", 1, BEST_STAT, blank=3)
    evasion = Number("Evasion", 0, BEST_STAT)
    armour = Number("Armour", 0, BEST_STAT, blank=0)
    wounds = Number("Wounds", 1, MOST_WOUNDS, blank=1)
    ld = Number("Ld", 1, BEST_STAT, blank=7)
    nerve = Number("Nerve", 0, BEST_STAT, blank=3)
    command_range = Number("Command range", 0, 99, blank=6)
    force_leader = forms.BooleanField(label="A force leader", required=False)


class ModelRow(forms.Form):
    name = name_field()
    count = Number("How many", 1, MOST_MODELS, blank=1)
    carries = Names(
        label="Weapons, with commas", most=10, widget=forms.TextInput({"placeholder": "all of those below"})
    )


class WeaponRow(forms.Form):
    name = name_field()
    shots = Number("Shots", 1, MOST_SHOTS, blank=1)
    strength = Number("Strength", 1, BEST_STAT)
    damage = Number("Damage", 1, MOST_WOUNDS, blank=1)
    against_cover = Number("± against cover", -MOST_PIERCING, MOST_PIERCING, blank=0)
    against_armour = Number("± against armour", -MOST_PIERCING, MOST_PIERCING, blank=0)


@register_game
class Evasion(Game[Unit]):
    kind, name = KIND, "Evasion"
    summary = "Cover is a second kind of armour: light troops dig in, and heavy ones keep moving."
    pages = {"Charts": "evasion:charts", "Designer's report": "evasion:report"}
    battle_type = Battlefield
    unit_type, unit_form, row_forms = Unit, UnitForm, {"models": ModelRow, "weapons": WeaponRow}
    demo_name, demo = "The Orchard Wall", DEMO

    def describe(self, unit: Unit) -> str:
        stats = f"BS {unit.bs}, Evasion {unit.evasion}, Armour {unit.armour}"
        return f"{counted(unit.size, 'model')}: {stats}, {counted(unit.wounds, 'wound')}"

    def deploy(self, sides: tuple[Side, Side], armies: tuple[Army[Unit], Army[Unit]]) -> Battlefield:
        places = {f"u{number:02}": Place(side, Fielded.fresh(unit)) for number, side, unit in in_line(armies)}
        return Battlefield(sides, places)
