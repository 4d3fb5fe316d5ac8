from typing import Any

from django import forms

from campaign.characters.editor.fields import Number
from campaign.miniatures.forms import words_field
from campaign.miniatures.ogres.state import COLOURS, MOST_IN_A_HORDE
from rules.ogres.figure import LIMITS, MOOK_AC, MOOK_WOUNDS, Role, Stats

ROLES = [
    (Role.HERO.value, "Player's character"),
    (Role.NPC.value, "NPC or monster"),
    (Role.MOOK.value, "True mook"),
]


class FigureForm(forms.Form):
    role = forms.ChoiceField(choices=ROLES)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field, (label, least, most) in LIMITS.items():
            usual = getattr(Stats(), field)
            self.fields[field] = Number(label, least, most, blank=usual, initial=usual)
        self.fields["extra_dice"] = forms.BooleanField(label="Rolls extra damage dice", required=False)


class HordeForm(forms.Form):
    name = words_field("Name of one mook", 60)
    count = Number("How many", 1, MOST_IN_A_HORDE, initial=10)
    ac = Number("AC", MOOK_AC[0], MOOK_AC[-1], initial=9)
    wounds = Number("Wounds", MOOK_WOUNDS[0], MOOK_WOUNDS[-1], initial=1)
    side = forms.TypedChoiceField(label="Side", coerce=int, initial=1)

    def __init__(self, sides: list[str], data: Any = None) -> None:
        super().__init__(data, auto_id="horde_%s")
        self.fields["side"].choices = list(enumerate(sides))  # type: ignore[attr-defined]


class RingForm(forms.Form):
    name = words_field("It stands for", 24)
    colour = forms.ChoiceField(
        label="Colour", choices=[(each, each.capitalize()) for each in COLOURS], initial="yellow"
    )
