"""Skills, aptitudes, and the perks that talents and traits carry."""

import re
from collections.abc import Iterator

from django import forms
from django.core.exceptions import ValidationError

from campaign.characters.editor.fields import Lines, PastedNames, complete_with
from campaign.characters.editor.perks import TEMPLATE, BoundPerks, parted
from campaign.characters.editor.section import Section
from campaign.play.merging import Values
from rules.d100.character.aptitudes import APTITUDE_LINES, APTITUDES, SKILLS
from rules.d100.character.profile import Characteristic, Profile, plain
from rules.d100.character.skills import (
    given_characteristic,
    skill_name,
    skills_of,
    split_characteristic,
    training,
)
from rules.d100.effects.perk_language import LONGEST_PERK, fault_in
from rules.d100.ruleset import Ruleset

RANK_STEP, MOST_TRAINING = 10, 99  # the most that a sheet can hold
_SEVERAL = re.compile(r"([^()]+)\(([^()]*,[^()]*)\)")
_RANKED = re.compile(r"(.*?)\s*(?:\+\s*([0-9]{1,4}))?")


def _read_skill(written: str) -> tuple[str, Characteristic | None, int]:
    found = _RANKED.fullmatch(written)
    assert found  # every part of the pattern is optional
    return *split_characteristic(found[1].lower()), int(found[2] or 0)


def written_skill(skill: str, given: Characteristic | None, rank: int) -> str:
    return skill_name(skill) + (f" ({given.short})" if given else "") + (f" +{rank}" if rank else "")


def skill_names(rules: Ruleset) -> list[str]:
    priced = SKILLS if rules.line in APTITUDE_LINES else ()
    return sorted({*(each.name for each in skills_of(rules).values()), *priced})


class Skills(Section):
    title, prefix = "Skills", "skill"

    def fit(self) -> None:
        self.listed = {key: each for key, each in skills_of(self.context.rules).items() if key != "others"}
        for key, skill in self.listed.items():
            ranks = [(rank, f"+{rank}" if rank else "Trained") for rank in self._ranks(skill.name)]
            self.fields[key] = forms.TypedChoiceField(
                label=skill.name, choices=[("", "–"), *ranks], coerce=int, empty_value=None, required=False
            )
        self.fields["others"] = PastedNames(
            label="Other skills",
            longest=70,
            help_text="Or type or paste them all here: Dodge +10, Trade (Armourer) +10, Juggling (Ag).",
        )
        complete_with(self.fields["others"], skill_names(self.context.rules))

    def _in_the_list(self, skill: str, given: Characteristic | None) -> bool:
        """One that was given another characteristic than the list's is among the others."""
        listed = self.listed.get(plain(skill))
        return listed is not None and given in {None, listed.characteristic}

    def _ranks(self, skill: str) -> list[int]:
        """The line's ranks, and any other that the character already has."""
        held = training(self.context.who, skill) or 0
        return sorted(
            {held, *range(0, min(self.context.rules.numbers.best_training, MOST_TRAINING) + 1, RANK_STEP)}
        )

    def clean_others(self) -> list[str]:
        """One that is in the list takes its rank there."""
        others, seen = [], set()
        for written, skill, given, rank in self._each_skill(self.cleaned_data["others"]):
            if not plain(skill):
                raise ValidationError(f"“{written}” names no skill: write it like Trade (Armourer) +10.")
            if plain(skill) in seen:
                raise ValidationError(f"{skill_name(skill)} is here twice. Keep one.")
            if rank not in self._ranks(skill):
                ranks = ", ".join(f"+{each}" for each in self._ranks(skill))
                raise ValidationError(f"{skill_name(skill)} cannot be +{rank}. The ranks are {ranks}.")
            seen.add(key := plain(skill))
            if not self._in_the_list(skill, given):
                others.append(written_skill(skill, given, rank))
            elif self.cleaned_data.get(key) in {rank, None, self.initial[key]}:
                self.cleaned_data[key] = rank
            else:
                raise ValidationError(f"{skill_name(skill)} has another rank in the list above. Keep one.")
        return sorted(others)

    def _each_skill(self, entries: list[str]) -> Iterator[tuple[str, str, Characteristic | None, int]]:
        """A "Common Lore (Imperium, War)" is two skills, unless the sheet already has it as one."""
        for written in entries:
            skill, given, rank = _read_skill(written)
            several = _SEVERAL.fullmatch(skill)
            if several and training(self.context.who, skill) is None:
                for speciality in filter(None, map(str.strip, several[2].split(","))):
                    yield written, f"{several[1]}({speciality})", given, rank
            else:
                yield written, skill, given, rank

    def read(self, who: Profile) -> Values:
        listed: Values = dict.fromkeys(self.listed)
        others = []
        for skill, rank in who.skills.items():
            given = given_characteristic(who, skill)
            if self._in_the_list(skill, given):
                listed[plain(skill)] = rank
            else:
                others.append(written_skill(skill, given, rank))
        return listed | {"others": sorted(others)}

    def write(self, who: Profile, values: Values) -> Profile:
        listed = {
            each.name.lower(): values[key] for key, each in self.listed.items() if values[key] is not None
        }
        others = [_read_skill(written) for written in values["others"]]
        for skill, _, _ in others:
            if values.get(plain(skill)) is not None and plain(skill) in self.listed:
                self.add_error("others", f"{skill_name(skill)} is here and in the list above. Keep one.")
        return who.but(
            skills=listed | {skill: rank for skill, _, rank in others},
            tested_with={skill: given for skill, given, _ in others if given},
        )

    @property
    def in_use(self) -> bool:
        return self.context.who.is_pc


class Aptitudes(Section):
    title, prefix = "Aptitudes", "aptitudes"

    aptitudes = PastedNames(most=30, help_text="Type or paste a list: Agility, Finesse, Fieldcraft.")

    def fit(self) -> None:
        complete_with(self.fields["aptitudes"], APTITUDES)

    def read(self, who: Profile) -> Values:
        return {"aptitudes": list(who.aptitudes)}

    def write(self, who: Profile, values: Values) -> Profile:
        return who.but(aptitudes=tuple(values["aptitudes"]))


def _held(who: Profile) -> dict[str, str]:
    return {plain(name): name for name in (*who.talents, *who.traits)}


class Perks(Section):
    """It comes after talents and traits, so that one can be added along with its perk."""

    title, prefix = "Perks", "perks"

    perks = Lines(
        longest=300,
        template_name=TEMPLATE,
        bound_field_class=BoundPerks,
        widget=forms.Textarea({"rows": 3, "placeholder": "Light Step: +10 to Stealth"}),
        help_text="One talent or trait to a line, then a colon and what it adds to sums: "
        "“Brawler: +2 damage in melee; +10 to Parry”.",
    )

    def clean_perks(self) -> list[str]:
        lines: dict[str, str] = {}
        for line in self.cleaned_data["perks"]:
            name, perk = parted(line)
            if not (name and perk):
                raise ValidationError(f"Write “{line[:40]}” like Light Step: +10 to Stealth.")
            if len(perk) > LONGEST_PERK:
                raise ValidationError(f"Keep the perk of {name} to {LONGEST_PERK} letters.")
            if plain(name) in lines:
                raise ValidationError(f"{name} is here twice. Put both on one line, with a semicolon.")
            if line not in self.initial["perks"] and (fault := fault_in(perk, self.context.who)):
                raise ValidationError(fault)
            lines[plain(name)] = f"{name}: {perk}"
        return sorted(lines.values())

    def read(self, who: Profile) -> Values:
        held = _held(who)
        return {"perks": sorted(f"{name}: {perk}" for name, perk in who.perks.items() if plain(name) in held)}

    def write(self, who: Profile, values: Values) -> Profile:
        held, perks = _held(who), {}
        for line in values["perks"]:
            name, perk = parted(line)
            if plain(name) in held:
                perks[held[plain(name)]] = perk
            elif line not in self.initial["perks"]:  # else it leaves with its talent
                self.add_error("perks", f"{name} is not among the talents or traits. Add it there too.")
        return who.but(perks=perks)
