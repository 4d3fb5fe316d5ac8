"""Weapons: a small form for each, in rows that come and go."""

import msgspec
from django import forms

from campaign.characters.editor.fields import (
    Kilograms,
    Number,
    name_field,
    perk_field,
    qualities_field,
    read_by,
)
from campaign.characters.editor.section import RowForm, Rows
from campaign.play.merging import Values
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import DamageType, Weapon, WeaponClass, read_rate
from rules.d100.effects.in_play import left_to_the_gm
from rules.dice import Formula
from rules.record import to_data

MOST_WEAPONS = 30
BLANK = Weapon(name="")


class WeaponForm(RowForm[Weapon]):
    name = name_field()
    category = forms.ChoiceField(label="Class", choices=[(each.value, each.title()) for each in WeaponClass])
    damage = forms.CharField(max_length=20, validators=[read_by(Formula.read)])
    type = forms.ChoiceField(choices=[(each.value, each.title()) for each in DamageType])
    pen = Number("Pen", 0, 99, blank=0)
    range = Number("Range (m)", 0, 99999, blank=0)
    rof = forms.CharField(label="Rate of fire", max_length=20, validators=[read_by(read_rate)])
    clip = Number("Clip", 0, 9999, required=False)
    ammo = Number("Loaded", 0, 9999, required=False, widget=forms.NumberInput({"placeholder": "full"}))
    weight = Kilograms()
    qualities = qualities_field()
    perk = perk_field("such as +10 to hit when aiming")
    ignores_cover = forms.BooleanField(label="Its ammunition ignores cover", required=False)

    @property
    def unread_qualities(self) -> list[str]:
        typed = getattr(self, "cleaned_data", self.initial).get("qualities", ())
        return left_to_the_gm(BLANK.but(qualities=tuple(typed)))

    def written(self, thing: Weapon, values: Values) -> Weapon:
        clip, ammo = values["clip"], values["ammo"]
        if clip is not None and ammo is not None and ammo > clip:
            self.add_error("ammo", f"A clip of {clip} cannot hold {ammo} rounds.")
        stats = to_data(thing) | values | {"ammo": clip if ammo is None else ammo}
        stats["class"] = stats.pop("category")
        return msgspec.convert(stats, Weapon)


def read(weapon: Weapon) -> Values:
    stats = to_data(weapon) | {"category": weapon.category.value}
    return {name: stats[name] for name in WeaponForm.base_fields}


class Weapons(Rows[Weapon]):
    title, prefix, noun, most = "Weapons", "weapons", "weapon", MOST_WEAPONS
    form, blank = WeaponForm, BLANK

    def read(self, thing: Weapon) -> Values:
        return read(thing)

    def listed(self, who: Profile) -> tuple[Weapon, ...]:
        return who.weapons

    def write(self, who: Profile, things: tuple[Weapon, ...]) -> Profile:
        return who.but(weapons=things)
