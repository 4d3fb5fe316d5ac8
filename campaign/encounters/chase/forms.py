"""Setting up a chase: its terms, and who runs on which side."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.campaigns.models import Campaign
from campaign.encounters.chase.starting import Pick, candidates
from campaign.encounters.models import Encounter
from rules.d100.chase.field import MOST_POINTS, Baseline, Course, Gait

MOST_RUNNERS = 24
OUT, PURSUES, FLEES = "", "pursues", "flees"


def _modifier(label: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=-100, max_value=100, help_text=help_text)


class CourseForm(forms.Form):
    baseline = forms.TypedChoiceField(
        label="Runners test",
        coerce=Baseline,
        choices=[(each, each.capitalize()) for each in Baseline],
        widget=forms.RadioSelect,
    )
    points = forms.IntegerField(
        label="Points to win",
        min_value=0,
        max_value=MOST_POINTS,
        help_text="0: no tally, and you call the end.",
    )
    crowd = _modifier("Crowd", "Its modifier, such as -10. Blank: no crowd.")
    pursuer_terrain = _modifier("Pursuer terrain")
    quarry_terrain = _modifier("Quarry terrain")
    leaps = forms.BooleanField(label="Winning by a wide margin scores 2 points", required=False)
    stumbles = forms.BooleanField(label="Failing badly loses a point", required=False)

    def __init__(self, data: Any = None, course: Course | None = None) -> None:
        super().__init__(data, initial=(course or Course()).besides())

    def course(self) -> Course:
        return Course(**{name: value for name, value in self.cleaned_data.items() if value is not None})


class RunnersForm(forms.Form):
    name = forms.CharField(max_length=70, initial="A chase")
    automatic = forms.BooleanField(label="NPCs run by themselves, with no aids", required=False, initial=True)
    as_one = forms.BooleanField(
        label="A group of NPCs runs as one, on its best", required=False, initial=True
    )

    def __init__(
        self, sent: QueryDict, campaign: Campaign, fight: Encounter | None, *, bound: bool = False
    ) -> None:
        """It has rows for a shortlist alone. `sent` holds only the picks, during a search too."""
        super().__init__(sent if bound else None, initial=sent.dict())
        self.picked = {name.removeprefix("side_") for name in sent if name.startswith("side_") and sent[name]}
        self.campaign, self.fight = campaign, fight
        self._offer(None if bound else sent.get("q", ""))

    def widened(self) -> "RunnersForm":
        """A form that was refused is drawn again with those who were not picked."""
        self._offer("")
        return self

    def _offer(self, search: str | None) -> None:
        self.candidates, self.more = candidates(self.campaign, self.fight, search, self.picked)
        sides = [(OUT, "Out"), (PURSUES, "Pursues"), (FLEES, "Flees")]
        for each in self.candidates:
            self.fields[f"side_{each.key}"] = forms.ChoiceField(
                label=each.with_side, choices=sides, required=False, initial=OUT, widget=forms.RadioSelect
            )
            self.fields[f"drives_{each.key}"] = forms.BooleanField(label="Drives", required=False)
            self.fields[f"speed_{each.key}"] = forms.IntegerField(
                label="Vehicle's half move", required=False, min_value=0, max_value=999
            )
            if each.to_copy:
                self.fields[f"count_{each.key}"] = forms.IntegerField(
                    label="How many",
                    required=False,
                    initial=1,
                    min_value=1,
                    max_value=MOST_RUNNERS,
                    widget=forms.NumberInput({"placeholder": 1}),
                )

    def rows(self) -> list[dict[str, Any]]:
        names = ("side", "count", "drives", "speed")
        return [
            {name: self[f"{name}_{each.key}"] for name in names if f"{name}_{each.key}" in self.fields}
            for each in self.candidates
        ]

    def picks(self) -> list[Pick]:
        given, picks = self.cleaned_data, []
        for each in self.candidates:
            if side := given.get(f"side_{each.key}"):
                drives = given.get(f"drives_{each.key}", False)
                speed = given.get(f"speed_{each.key}") if drives else None
                gait = Gait(drives, speed, automatic=given["automatic"] and not each.members[0].is_pc)
                picks.append(Pick(each, side == FLEES, gait, given.get(f"count_{each.key}") or 1))
        return picks

    def clean(self) -> None:
        picks = self.picks()
        if self.picked - {each.key for each in self.candidates}:
            raise forms.ValidationError(
                "One of those is now in another chase, or cannot run. Check who is left."
            )
        if {pick.fleeing for pick in picks} != {True, False}:
            raise forms.ValidationError("A chase needs someone who flees and someone who pursues.")
        apart = sum(pick.copies * len(pick.candidate.members) for pick in picks)
        if (len(picks) if self.cleaned_data["as_one"] else apart) > MOST_RUNNERS:
            raise forms.ValidationError(f"A chase has at most {MOST_RUNNERS} runners. Let groups run as one.")
