"""Fittings, formulas and loads, from the editor and a pasted line to the sheet."""

from campaign.imports.readers.gear_lines import read_weapon_line
from rules.d100.character.weapon import Weapon

LASGUN = Weapon("Lasgun", damage="1d10+3", clip=30, ammo=30)


def test_a_las_setting_is_chosen_on_the_sheet_and_undone(table):
    table.give("Vex", weapons=(LASGUN,))
    assert "Ordinary rounds Overcharge Overload" in table.player.reads(table.sheet("Vex"))
    table.player.adjusts("Vex", "change_load", weapon="Lasgun", load="Overload")
    assert "Pen 2 · Unreliable · Overload · 30/30 rounds" in table.player.reads(table.sheet("Vex"))
    table.gm.undoes()
    assert table["Vex"].weapons == (LASGUN,)


def test_a_pasted_line_keeps_its_formulas_and_its_make():
    line = "Whip (Melee; Range SBx3; 1d10+2+PR+SB R; Pen WPB; Best craftsmanship; Upgrade: Mono; Flexible)"
    whip = read_weapon_line(line).weapon
    assert (whip.range, whip.damage, whip.pen) == ("SBx3", "1d10+2+PR", "WPB")
    assert (whip.craftsmanship, whip.upgrades, whip.qualities) == ("best", ("Mono",), ("Flexible",))
