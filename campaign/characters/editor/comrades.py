"""The living comrades of a unit. It fights on its leader's profile, so only these numbers of theirs count."""

from django import forms

from campaign.characters.editor.fields import Number, armour_fields, name_field
from campaign.characters.editor.section import Section
from campaign.play.merging import Values
from rules.d100.character.comrades import led_by
from rules.d100.character.gear import PLACES
from rules.d100.character.profile import LONGEST_NAME, Armour, Comrade, Profile


class Comrades(Section):
    title, prefix = "Comrades", "comrades"

    def fit(self) -> None:
        comrades = enumerate(self.context.who.comrades if self.context.by_gm else ())
        self.living = {number: each for number, each in comrades if not each.who.dead}
        for number, each in self.living.items():
            self.fields |= {f"{number}_{name}": field for name, field in _fields(each).items()}

    @property
    def members(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (each.who.name, [self[name] for name in self.fields if name.startswith(f"{number}_")])
            for number, each in self.living.items()
        ]

    def read(self, who: Profile) -> Values:
        values = {
            f"{number}_{name}": value
            for number, each in enumerate(who.comrades)
            for name, value in _values(each).items()
        }
        return {name: values[name] for name in self.fields}

    def write(self, who: Profile, values: Values) -> Profile:
        comrades = list(who.comrades)
        for number, each in self.living.items():
            typed = _values(each)
            typed |= {name: values[key] for name in typed if (key := f"{number}_{name}") in values}
            if typed["wounds"] <= each.who.damage and typed["wounds"] < each.who.wounds:
                lost = f"{each.who.name} has lost {each.who.damage} already. Give more, or heal them first."
                self.add_error(f"{number}_wounds", lost)
            ability, armour = typed.pop("ability"), {part: typed.pop(part) for part in PLACES}
            comrades[number] = each.but(who=each.who.but(armour=Armour.of(armour), **typed), ability=ability)
        return led_by(who, comrades)

    def told(self, after: Profile) -> list[str]:
        before, now = self.read(self.context.who), self.read(after)
        return [
            f"{each.who.name}, {change}"
            for number, each in self.living.items()
            for change in self.differences(
                {k: v for k, v in before.items() if k.startswith(f"{number}_")}, now
            )
        ]


def _fields(comrade: Comrade) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {
        "name": name_field(),
        "ability": forms.CharField(label="Ability", max_length=LONGEST_NAME, required=False),
        "wounds": Number("Wounds", 1, 9999),
    }
    fields["name"].label = "Name"
    if not comrade.pooled:  # so they can be hit on their own
        fields["t"] = Number("T", 0, 200)
        fields |= armour_fields(" AP")
    return fields


def _values(comrade: Comrade) -> Values:
    who = comrade.who
    return {
        "name": who.name,
        "ability": comrade.ability,
        "wounds": who.wounds,
        "t": who.t,
        **who.armour.by_place,
    }
