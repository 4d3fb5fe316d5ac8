"""Skills: a rank for each in the list, and a line for any others."""

import re

from django import forms
from django.core.exceptions import ValidationError

from campaign.characters.editor.fields import Names
from campaign.characters.editor.section import Section
from campaign.play.merging import Values
from rules.d100.profile import Profile, plain
from rules.d100.skills import SKILLS, skill_name, training

RANK_STEP, MOST_TRAINING = 10, 99  # the most that a sheet can hold
_LISTED = {plain(name): name for name in SKILLS}
_RANKED = re.compile(r"(.*?)\s*(?:\+\s*([0-9]{1,4}))?")


def _read_skill(written: str) -> tuple[str, int]:
    found = _RANKED.fullmatch(written)
    assert found  # every part of the pattern is optional
    return found[1].lower(), int(found[2] or 0)


def _written(skill: str, rank: int) -> str:
    return f"{skill_name(skill)} +{rank}" if rank else skill_name(skill)


class Skills(Section):
    title, prefix = "Skills", "skill"

    def fit(self) -> None:
        for key, name in _LISTED.items():
            ranks = [(rank, f"+{rank}" if rank else "Trained") for rank in self._ranks(name)]
            self.fields[key] = forms.TypedChoiceField(
                label=name, choices=[("", "–"), *ranks], coerce=int, empty_value=None, required=False
            )
        self.fields["others"] = Names(
            label="Other skills",
            longest=70,
            widget=forms.Textarea({"rows": 2}),
            help_text="With commas between them: Operate (Surface) +10, Trade (Armourer).",
        )

    def _ranks(self, skill: str) -> list[int]:
        """The line's ranks, and any other that the character already has."""
        held = training(self.desk.who, skill) or 0
        return sorted(
            {held, *range(0, min(self.desk.rules.numbers.best_training, MOST_TRAINING) + 1, RANK_STEP)}
        )

    def clean_others(self) -> list[str]:
        others: dict[str, str] = {}
        for written in self.cleaned_data["others"]:
            skill, rank = _read_skill(written)
            if not plain(skill):
                raise ValidationError(f"“{written}” names no skill: write it like Trade (Armourer) +10.")
            if plain(skill) in _LISTED:
                raise ValidationError(f"{skill_name(skill)} is in the list above: pick its rank there.")
            if plain(skill) in others:
                raise ValidationError(f"{skill_name(skill)} is here twice. Keep one.")
            if rank not in self._ranks(skill):
                ranks = ", ".join(f"+{each}" for each in self._ranks(skill))
                raise ValidationError(f"{skill_name(skill)} cannot be +{rank}. The ranks are {ranks}.")
            others[plain(skill)] = _written(skill, rank)
        return sorted(others.values())

    def read(self, who: Profile) -> Values:
        others = sorted(
            _written(skill, rank) for skill, rank in who.skills.items() if plain(skill) not in _LISTED
        )
        listed: Values = {key: training(who, name) for key, name in _LISTED.items()}
        return listed | {"others": others}

    def write(self, who: Profile, values: Values) -> Profile:
        listed = {name.lower(): values[key] for key, name in _LISTED.items() if values[key] is not None}
        return who.but(skills=listed | dict(map(_read_skill, values["others"])))

    @property
    def in_use(self) -> bool:
        return self.desk.who.is_pc
