"""Weapons: a small form for each, in rows that come and go."""

from collections.abc import Iterator

import msgspec
from django import forms
from django.http import QueryDict

from campaign.characters.editor.fields import Names, Number, name_field, read_by
from campaign.play.merging import MergingForm, Values
from rules.d100.profile import Profile
from rules.d100.qualities import left_to_the_gm
from rules.d100.weapon import DamageType, Weapon, WeaponClass, read_rate
from rules.dice import Formula
from rules.record import Refused, to_data

MOST_WEAPONS = 30
ROWS = tuple(f"weapon{number}" for number in range(10 * MOST_WEAPONS))
BLANK = Weapon(name="")


class WeaponForm(MergingForm):
    name = name_field()
    category = forms.ChoiceField(label="Class", choices=[(each.value, each.title()) for each in WeaponClass])
    damage = forms.CharField(max_length=20, validators=[read_by(Formula.read)])
    type = forms.ChoiceField(choices=[(each.value, each.title()) for each in DamageType])
    pen = Number("Pen", 0, 99, blank=0)
    range = Number("Range (m)", 0, 99999, blank=0)
    rof = forms.CharField(label="Rate of fire", max_length=20, validators=[read_by(read_rate)])
    clip = Number("Clip", 0, 9999, required=False)
    ammo = Number("Loaded", 0, 9999, required=False, widget=forms.NumberInput({"placeholder": "full"}))
    qualities = Names(
        most=20, longest=60, widget=forms.TextInput({"placeholder": "such as Tearing, Proven (3)"})
    )
    ignores_cover = forms.BooleanField(label="Its ammunition ignores cover", required=False)

    def __init__(self, row: str, data: QueryDict | None, initial: Values, *, new: bool) -> None:
        # A new row that nobody typed in is no weapon, and no mistake.
        super().__init__(data, prefix=row, initial=initial, empty_permitted=new, use_required_attribute=False)

    @property
    def unread_qualities(self) -> list[str]:
        typed = getattr(self, "cleaned_data", self.initial).get("qualities", ())
        return left_to_the_gm(BLANK.but(qualities=tuple(typed)))

    def written(self, weapon: Weapon, values: Values) -> Weapon:
        clip, ammo = values["clip"], values["ammo"]
        if clip is not None and ammo is not None and ammo > clip:
            self.add_error("ammo", f"A clip of {clip} cannot hold {ammo} rounds.")
        stats = to_data(weapon) | values | {"ammo": clip if ammo is None else ammo}
        stats["class"] = stats.pop("category")
        return msgspec.convert(stats, Weapon)


def read(weapon: Weapon) -> Values:
    stats = to_data(weapon) | {"category": weapon.category.value}
    return {name: stats[name] for name in WeaponForm.base_fields}


class Weapons:
    """`opened` says which weapon each row began as, so one can be renamed while play uses its rounds."""

    def __init__(self, who: Profile, data: QueryDict | None, opened: Values) -> None:
        self.opened = opened
        self.held = {weapon.name: weapon for weapon in who.weapons}
        if data is None:
            opened |= dict(zip(ROWS, map(read, who.weapons), strict=False))
        shown = (list(opened) or ROWS[:1]) if data is None else data.getlist("weapon")
        self.rows = [self._form(row, data) for row in ROWS if row in shown]
        self.told: list[str] = []

    def __iter__(self) -> Iterator[WeaponForm]:
        return iter(self.rows)

    def _form(self, row: str, data: QueryDict | None) -> WeaponForm:
        return WeaponForm(row, data, self.opened.get(row) or read(BLANK), new=row not in self.opened)

    def add_row(self) -> None:
        used = {*self.opened, *(form.prefix for form in self.rows)}
        last = max((number for number, row in enumerate(ROWS) if row in used), default=-1)
        if len(self.rows) >= MOST_WEAPONS or last + 1 == len(ROWS):
            raise Refused(f"A sheet holds at most {MOST_WEAPONS} weapons. Remove one and save first.")
        self.rows.append(self._form(ROWS[last + 1], None))

    def drop_row(self, row: str) -> None:
        self.rows = [form for form in self.rows if form.prefix != row]

    def applied(self, who: Profile) -> Profile:
        began_as = {values["name"]: row for row, values in self.opened.items()}
        shown = {form.prefix for form in self.rows}
        gained_meanwhile = [weapon for name, weapon in self.held.items() if name not in began_as]
        self.told = [
            f"loses {name}" for name, row in began_as.items() if row not in shown and name in self.held
        ]
        weapons: list[Weapon] = []
        for form in self.rows:
            if (weapon := self._weapon(form)) is not None:
                if any(weapon.name.casefold() == each.name.casefold() for each in weapons + gained_meanwhile):
                    form.add_error("name", f"Two weapons are called {weapon.name}. Give each its own name.")
                weapons.append(weapon)
        return who.but(weapons=(*weapons, *gained_meanwhile))

    def _weapon(self, form: WeaponForm) -> Weapon | None:
        row = form.prefix or ""
        if row not in self.opened:
            if not (form.is_valid() and form.has_changed()):
                return None
            self.told.append(f"gains {form.cleaned_data['name']}")
            return form.written(BLANK, form.cleaned_data)
        opened = self.opened[row]
        held = self.held.get(opened["name"])
        now = dict(opened) if held is None else read(held)
        values = form.merged(opened, now)
        if values == now:
            return held
        if held is None:
            form.add_error(
                "name", "This was removed or renamed while you were editing. Save again to add it."
            )
            del self.opened[row]
            return None
        weapon = form.written(held, values)
        self.told += [f"{held.name}, {change}" for change in form.differences(now, read(weapon))]
        return weapon
