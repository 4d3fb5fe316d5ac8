"""Aiming a volley and its odds, a unit's stance, and what a report compares."""

from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.campaigns.models import Campaign
from campaign.characters.editor.fields import Number
from campaign.miniatures.evasion.state import Battlefield, VolleyPlan
from campaign.miniatures.evasion.wizards import aimed
from campaign.miniatures.forms import words_field
from campaign.play.hints import Hints, chance_of, mean_of, room, sampler
from campaign.play.planning import PlanForm, Preview
from campaign.play.viewer import Viewer
from rules.evasion.numbers import hit_words, save_words
from rules.evasion.odds import volley_odds
from rules.evasion.units import Stance, Terrain, Unit, Weapon
from rules.evasion.volley import SEES_THROUGH_TERRAIN, Sight
from rules.odds.answer import Odds
from rules.record import Refused
from rules.story import counted


def volley_hints(campaign: Campaign, field: Battlefield, plan: VolleyPlan) -> Hints:
    def odds(**changes: object) -> Odds:
        return volley_odds(aimed(campaign, field, plan.but(**changes)), {}, sampler())

    hints = {}
    with suppress(Refused):
        whole = odds()
        hints["plan"] = (
            f"Expect {mean_of(whole)} casualties\n"
            f"{chance_of(whole, 'suppressed')} to suppress · {chance_of(whole, 'wiped_out')} wiped out"
        )
    for target in field.standing(1 - field.place(plan.shooters).side):
        with suppress(Refused):
            hints[f"target={target}"] = f"{mean_of(odds(target=target))} casualties"
    for sight in Sight:
        with suppress(Refused):
            hints[f"sight={sight}"] = f"{mean_of(odds(sight=sight))} casualties"
    for weapon in range(len(plan.firing)):
        alone = tuple(models * (each == weapon) for each, models in enumerate(plan.firing))
        with suppress(Refused):
            near, far = (mean_of(odds(firing=alone, long_range=(far,) * len(alone))) for far in (False, True))
            hints[f"weapon={weapon}"] = f"Alone: {near} casualties · {far} at long range"
    return hints


MOST_MODIFIER = 5
TERRAINS = [(each.value, each.capitalize()) for each in Terrain]
SIGHTS = [
    (Sight.CLEAR.value, "None"),
    (Sight.NEAR.value, f"Yes, leader within {SEES_THROUGH_TERRAIN}″"),
    (Sight.BLOCKED.value, "Yes, further off"),
]


class VolleyForm(PlanForm):
    hinted, plan_hint_lines = ("target", "sight"), 2
    sight = forms.ChoiceField(label="Area terrain in the way", choices=SIGHTS, widget=forms.RadioSelect)
    modifier = Number("Modifier to hit", -MOST_MODIFIER, MOST_MODIFIER, blank=0)
    reason = words_field("Why", 40, required=False)

    def __init__(
        self, sent: QueryDict, campaign: Campaign, field: Battlefield, key: str, again: VolleyPlan | None
    ) -> None:
        self.campaign, self.field, self.key = campaign, field, key
        place = field.place(key)
        self.shooters, enemies = place.fielded, field.standing(1 - place.side)
        open_to_fire = [each for each in enemies if not field.escort_of(each)] or [""]
        target = place.last_target if place.last_target in open_to_fire else open_to_fire[0]
        if again:
            usual = _as_typed(again) | {f"firing{at}": models for at, models in enumerate(again.firing)}
            usual |= {"modifier": again.modifier, "reason": again.reason}
        elif target in place.aims:
            usual = _as_typed(place.aims[target])
        else:
            usual = {"target": target, "sight": Sight.CLEAR.value}
        super().__init__(sent.dict() if "filled" in sent else usual | sent.dict())
        self.fields["target"] = forms.ChoiceField(
            label="Target",
            choices=[(at, str(each)) for at, each in enemies.items()],
            widget=forms.RadioSelect,
        )
        for at, weapon in enumerate(self.shooters.unit.weapons):
            most = self.shooters.carrying(weapon)
            self.fields[f"firing{at}"] = Number(f"Models firing, of {most}", 0, most, blank=most)
            self.fields[f"far{at}"] = forms.BooleanField(label="Long range", required=False)

    def weapons(self) -> list[tuple[Weapon, forms.BoundField, forms.BoundField, str]]:
        return [
            (weapon, self[f"firing{at}"], self[f"far{at}"], room(f"weapon={at}", 1))
            for at, weapon in enumerate(self.shooters.unit.weapons)
            if self.shooters.carrying(weapon) or self[f"firing{at}"].errors
        ]

    def stance(self) -> str:
        place = self.field.places.get(self.data.get("target", ""))
        return f"{place.fielded}: {place.fielded.stance}." if place else ""

    def plan(self) -> VolleyPlan:
        given, weapons = self.cleaned_data, range(len(self.shooters.unit.weapons))
        firing, far = (tuple(given[f"{name}{at}"] for at in weapons) for name in ("firing", "far"))
        return VolleyPlan(
            self.key, given["target"], Sight(given["sight"]), firing, far, given["modifier"], given["reason"]
        )

    def hints(self, viewer: Viewer, plan: VolleyPlan) -> Hints:
        return volley_hints(self.campaign, self.field, plan)

    def previews(self, plan: VolleyPlan) -> list[Preview]:
        volley, previews = aimed(self.campaign, self.field, plan), []
        for fire in volley.fire:
            name, hit, save = fire.weapon.name, volley.to_hit(fire), volley.to_save(fire)
            previews += [
                Preview(f"{name}: {counted(fire.shots, 'shot')}, hitting {hit_words(hit.total)}", hit),
                Preview(save_words(save.total).capitalize(), save),
            ]
        return previews


def _as_typed(plan: VolleyPlan) -> dict[str, Any]:
    """How the two units stood. Not a modifier, nor how many fire, since some may have fallen."""
    ranges = {f"far{at}": far for at, far in enumerate(plan.long_range)}
    return {"target": plan.target, "sight": plan.sight.value} | ranges


class StanceForm(forms.Form):
    concealed = forms.BooleanField(required=False)
    moved = forms.BooleanField(required=False)
    gone_to_ground = forms.BooleanField(required=False)
    terrain = forms.TypedChoiceField(choices=TERRAINS, coerce=Terrain)
    near = forms.CharField(label="Within command range of", required=False)

    def stance(self) -> Stance:
        return Stance(**{name: value for name, value in self.cleaned_data.items() if name != "near"})


class ReportForm(forms.Form):
    """Everything is ticked at first."""

    def __init__(self, sent: QueryDict, units: dict[str, Unit]) -> None:
        keys = {each: f"{key}-{at}" for key, unit in units.items() for at, each in enumerate(unit.weapons)}
        self.units, self.weapons = units, {key: weapon for weapon, key in keys.items()}
        everything = {"units": list(units), "weapons": list(self.weapons), "cover": Terrain.WOODS.value}
        super().__init__(sent if "cover" in sent else everything)
        for name, choices in {
            "units": [(key, unit.name) for key, unit in units.items()],
            "weapons": [(key, str(weapon)) for key, weapon in self.weapons.items()],
        }.items():
            self.fields[name] = forms.MultipleChoiceField(
                choices=choices, required=False, widget=forms.CheckboxSelectMultiple
            )
        self.fields["cover"] = forms.TypedChoiceField(
            label="Terrain to dig into", choices=TERRAINS, coerce=Terrain, widget=forms.RadioSelect
        )

    def chosen(self) -> tuple[list[Unit], list[Weapon], Terrain]:
        given = self.cleaned_data
        units = [unit for key, unit in self.units.items() if key in given["units"]]
        return units, [each for key, each in self.weapons.items() if key in given["weapons"]], given["cover"]
