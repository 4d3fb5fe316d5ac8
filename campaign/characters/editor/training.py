"""Aptitudes, and the perks that talents and traits carry."""

from django import forms
from django.core.exceptions import ValidationError

from campaign.characters.editor.fields import Lines, Names, read_by
from campaign.characters.editor.section import Section
from campaign.play.merging import Values
from rules.d100.character.profile import Profile, plain
from rules.d100.effects.perks import read_perks

LONGEST_PERK = 200


class Aptitudes(Section):
    title, prefix = "Aptitudes", "aptitudes"

    aptitudes = Names(most=30, help_text="With commas between them: Agility, Finesse, Fieldcraft.")

    def read(self, who: Profile) -> Values:
        return {"aptitudes": list(who.aptitudes)}

    def write(self, who: Profile, values: Values) -> Profile:
        return who.but(aptitudes=tuple(values["aptitudes"]))


def _parted(line: str) -> tuple[str, str]:
    name, _, perk = line.rpartition(":")
    return name.strip(), perk.strip()


def _held(who: Profile) -> dict[str, str]:
    return {plain(name): name for name in (*who.talents, *who.traits)}


class Perks(Section):
    """It comes after talents and traits, so that one can be added along with its perk."""

    title, prefix = "Perks", "perks"

    perks = Lines(
        longest=300,
        widget=forms.Textarea({"rows": 3, "placeholder": "Light Step: +10 to Stealth"}),
        help_text="One talent or trait to a line, then a colon and what it adds to sums: "
        "“Brawler: +2 damage in melee; +10 to Parry”.",
    )

    def clean_perks(self) -> list[str]:
        lines: dict[str, str] = {}
        for line in self.cleaned_data["perks"]:
            name, perk = _parted(line)
            if not (name and perk):
                raise ValidationError(f"Write “{line[:40]}” like Light Step: +10 to Stealth.")
            if len(perk) > LONGEST_PERK:
                raise ValidationError(f"Keep the perk of {name} to {LONGEST_PERK} letters.")
            if plain(name) in lines:
                raise ValidationError(f"{name} is here twice. Put both on one line, with a semicolon.")
            read_by(read_perks)(perk)
            lines[plain(name)] = f"{name}: {perk}"
        return sorted(lines.values())

    def read(self, who: Profile) -> Values:
        held = _held(who)
        return {"perks": sorted(f"{name}: {perk}" for name, perk in who.perks.items() if plain(name) in held)}

    def write(self, who: Profile, values: Values) -> Profile:
        held, perks = _held(who), {}
        for line in values["perks"]:
            name, perk = _parted(line)
            if plain(name) in held:
                perks[held[plain(name)]] = perk
            elif line not in self.initial["perks"]:  # else it leaves with its talent
                self.add_error("perks", f"{name} is not among the talents or traits. Add it there too.")
        return who.but(perks=perks)
