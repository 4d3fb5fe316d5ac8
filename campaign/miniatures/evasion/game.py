from django import forms

import campaign.miniatures.evasion.wizards  # noqa: F401
from campaign.characters.editor.fields import Names, Number, name_field
from campaign.miniatures.evasion.demo import DEMO
from campaign.miniatures.evasion.state import KIND, Battlefield, Place
from campaign.miniatures.game import Army, Game, in_line, register_game
from rules.evasion.units import (
    BEST_STAT,
    MOST_MODELS,
    MOST_PIERCING,
    MOST_SHOTS,
    MOST_WOUNDS,
    Fielded,
    Role,
    Unit,
)
from rules.sides import Side
from rules.story import counted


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
