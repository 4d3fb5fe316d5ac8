from django import forms

import campaign.miniatures.allocation.wizards  # noqa: F401
from campaign.characters.editor.fields import Names, Number, name_field
from campaign.miniatures.allocation import demo as example
from campaign.miniatures.allocation.state import KIND, Shooting
from campaign.miniatures.game import Army, Game, in_line, register_game
from rules.allocation.forces import MOST_MODELS
from rules.allocation.units import Squad, Unit
from rules.sides import Side
from rules.story import counted

MOST_SHOTS, MOST_SPARES = 50, 4


def _optional(label: str, least: int, most: int, blank: str) -> Number:
    field = Number(label, least, most, required=False)
    field.widget.attrs["placeholder"] = blank
    return field


class UnitForm(forms.Form):
    leadership = Number("Leadership", 1, 10)


class TroopsForm(forms.Form):
    name = name_field()
    count = _optional("How many", 1, MOST_MODELS, "1")
    bs = Number("BS", 1, 10)
    t = Number("T", 1, 10)
    w = _optional("W", 1, 10, "1")
    leadership = _optional("Ld", 1, 10, "unit’s")
    save = _optional("Save", 2, 6, "-")
    invulnerable = _optional("Invuln.", 2, 6, "-")
    weapon = forms.CharField(
        max_length=80, required=False, widget=forms.TextInput({"placeholder": "none, or one named below"})
    )
    also_carries = Names(most=MOST_SPARES, widget=forms.TextInput({"placeholder": "others, with commas"}))
    character = forms.BooleanField(required=False)
    precision = forms.BooleanField(label="Precision Shot", required=False)
    special = forms.BooleanField(label="Special weapon", required=False)


class WeaponForm(forms.Form):
    name = name_field()
    shots = _optional("Shots", 1, MOST_SHOTS, "1")
    s = Number("S", 1, 10)
    ap = _optional("AP", 1, 6, "-")
    rapid_fire = forms.BooleanField(label="Rapid Fire", required=False)
    twin_linked = forms.BooleanField(label="Twin-linked", required=False)
    gets_hot = forms.BooleanField(label="Gets Hot", required=False)


@register_game
class HitAllocation(Game[Unit]):
    kind, name = KIND, "Hit allocation"
    summary = "A shooting phase in which both players place hits on models, before cover, wounds and saves."
    battle_type = Shooting
    unit_type, unit_form = Unit, UnitForm
    row_forms = {"models": TroopsForm, "weapons": WeaponForm}
    demo_name, demo = "Twenty against ten", example.ARMIES

    def describe(self, unit: Unit) -> str:
        weapons = ", ".join(weapon.name for weapon in unit.weapons) or "unarmed"
        return f"{counted(unit.size, 'model')}, Ld {unit.leadership_of(unit.models)}: {weapons}"

    def deploy(self, sides: tuple[Side, Side], armies: tuple[Army[Unit], Army[Unit]]) -> Shooting:
        squads = [Squad.of(f"u{number}", side, unit) for number, side, unit in in_line(armies)]
        if armies == self.demo:
            squads = example.take_positions(*squads)
        return Shooting(sides, {squad.id: squad for squad in squads})
