"""Weapons: a small form for each, in rows that come and go."""

import re
from typing import Any

import msgspec
from django import forms

from campaign.characters.editor.fields import (
    Kilograms,
    Names,
    Number,
    name_field,
    qualities_field,
    read_by,
    text_field,
)
from campaign.characters.editor.perks import PerkField
from campaign.characters.editor.section import RowForm, Rows
from campaign.play.merging import Values
from rules.d100.attack.declaration import clip_of
from rules.d100.character.amounts import LONGEST_AMOUNT, read_amount, read_damage
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import Craftsmanship, DamageType, Weapon, WeaponClass, read_rate
from rules.d100.effects.in_play import left_to_the_gm
from rules.d100.ruleset import Ruleset
from rules.record import to_data

MOST_WEAPONS = 30
BLANK = Weapon(name="")


class Amount(forms.CharField):
    """A whole number, or a formula such as SBx3. Blank is 0."""

    def __init__(self, label: str, most: int) -> None:
        widget = forms.TextInput({"placeholder": 0, "autocapitalize": "characters"})
        super().__init__(label=label, max_length=LONGEST_AMOUNT, required=False, initial=0, widget=widget)
        self.most = most

    def clean(self, value: Any) -> int | str:
        text: str = super().clean(value) or "0"
        if not (number := re.fullmatch(r"(-?[0-9]+) ?m?", text)):
            read_by(read_amount)(text)
            return text
        if not 0 <= int(number[1]) <= self.most:
            raise forms.ValidationError(f"Type a whole number from 0 to {self.most}.")
        return int(number[1])

    def prepare_value(self, value: Any) -> Any:
        return value or None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(initial or 0) != (str(data or "").strip() or "0")


def craftsmanship_field() -> forms.TypedChoiceField:
    choices, usual = [(each.value, each.title()) for each in Craftsmanship], Craftsmanship.COMMON.value
    return _Make(label="Craftsmanship", choices=choices, required=False, initial=usual, empty_value=usual)


class _Make(forms.TypedChoiceField):
    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(initial, data or self.empty_value)


class WeaponForm(RowForm[Weapon]):
    name = name_field()
    category = forms.ChoiceField(label="Class", choices=[(each.value, each.title()) for each in WeaponClass])
    damage = forms.CharField(max_length=LONGEST_AMOUNT, validators=[read_by(read_damage)])
    type = forms.ChoiceField(choices=[(each.value, each.title()) for each in DamageType])
    pen = Amount("Pen", 99)
    range = Amount("Range (m)", 99999)
    rof = forms.CharField(label="Rate of fire", max_length=20, validators=[read_by(read_rate)])
    clip = Number("Clip", 0, 9999, required=False)
    ammo = Number("Loaded", 0, 9999, required=False, widget=forms.NumberInput({"placeholder": "full"}))
    weight = Kilograms()
    group = text_field("Group", 60, "Las, Bolt…")
    craftsmanship = craftsmanship_field()
    load = text_field("Load, with no stock", 60, "such as Kraken")
    upgrades = Names(
        most=20, longest=60, widget=forms.TextInput({"placeholder": "such as Mono, Red-Dot Sight"})
    )
    qualities = qualities_field()
    perk = PerkField("such as +10 to hit when aiming", on_weapon=True)
    ignores_cover = forms.BooleanField(label="Its ammunition ignores cover", required=False)

    @property
    def unread_qualities(self) -> list[str]:
        typed = getattr(self, "cleaned_data", self.initial)
        lists = {name: tuple(typed.get(name, ())) for name in ("qualities", "upgrades")}
        return left_to_the_gm(BLANK.but(load=typed.get("load", ""), **lists))

    def written(self, thing: Weapon, values: Values) -> Weapon:
        stats = to_data(thing) | values
        stats["class"] = stats.pop("category")
        weapon = msgspec.convert(stats, Weapon)
        clip, ammo = clip_of(Ruleset(), Profile(), weapon), weapon.ammo
        if clip is None:
            return weapon
        refitted = (weapon.upgrades, weapon.load) != (thing.upgrades, thing.load)
        if ammo is not None and ammo > clip and not refitted:
            self.add_error("ammo", f"A clip of {clip} cannot hold {ammo} rounds.")
        return weapon.but(ammo=clip if ammo is None else min(ammo, clip))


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
