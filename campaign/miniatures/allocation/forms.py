"""The page before a volley, and the standing orders that last from one volley to the next."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.safestring import SafeString

from campaign.characters.editor.fields import Number
from campaign.miniatures.allocation.hints import volley_hints
from campaign.miniatures.allocation.state import Shooting
from campaign.play.hints import Hints, room
from campaign.play.planning import PlanForm, Preview, follow
from campaign.play.viewer import Viewer
from rules.allocation.aiming import Blast, Declaration, as_they_stand
from rules.allocation.charts import to_hit
from rules.allocation.forces import Cover, Orders
from rules.allocation.orders import ATTACKING, DEFENDING, Order
from rules.allocation.units import BLAST, Aim, Ticks
from rules.pools import MOST_DICE
from rules.story import Sum, Term, counted

ONLY = "only"
MODES = [("but", "All but those ticked"), (ONLY, "Only those ticked")]
GRADES = {Cover.COVER: "In cover, 5+", Cover.FORTIFIED: "Fortified, 4+"}


class AimForm(PlanForm):
    plan_hint_lines = 2
    blast_hits = Number("Hits", 0, MOST_DICE, blank=0)
    blast_s = Number("S", 1, 10, required=False)
    blast_ap = Number("AP", 1, 6, required=False)

    def __init__(self, sent: QueryDict, state: Shooting, last: Declaration) -> None:
        super().__init__(sent)
        last = state.as_placed(last)
        self.state, self.orders = state, last.orders
        self.shooter, self.target = state.facing(last.shooter, last.target)
        self.models, self.armed = self.target.standing, self.shooter.armed()
        self.characters = [model for model in self.models if model.character]
        self.weapons = [*dict.fromkeys(weapon.name for each in self.armed for weapon in each.weapons), BLAST]
        self.ticked: list[str] = []
        self.before: dict[str, Any] = {}
        if last.blast:
            self.before = {"blast_hits": last.blast.hits, "blast_s": last.blast.s, "blast_ap": last.blast.ap}
        self._add_firers(last.aim)
        for grade, label in GRADES.items():
            ids = tuple(key for key, each in last.cover.items() if each is grade)
            self._add_ticks(grade.value, label, Ticks(ids, only=True))
        self._add_ticks("sight", "In sight", last.aim.sight)
        for number, weapon in enumerate(self.weapons):
            label = "Under the blast" if weapon == BLAST else f"In range: {weapon}"
            self._add_ticks(f"range_{number}", label, last.aim.ranges.get(weapon, Ticks()))
        for model in self.characters:
            self._add_ticks(f"near_{model.id}", f'Within 6" of {model}', last.near.get(model.id, Ticks()))
        if "filled" not in sent:
            self.data = self.before | {name: sent[name] for name in sent if name in self.fields}
        self.drawn: dict[str, str] = {}
        self._follow_the_target(sent)

    def _follow_the_target(self, sent: QueryDict) -> None:
        """Cover and nearness stay with the target's models, so another volley may have changed them."""
        ticks = MultiValueDict(dict(sent.lists()))
        for name in (*(grade.value for grade in GRADES), *(f"near_{model.id}" for model in self.characters)):
            mode = f"{name}_mode"
            for field, now in ((name, self.before[name]), (mode, [self.before[mode]])):
                if f"was_{field}" not in ticks:
                    ticks.setlistdefault(field, [])
                self.drawn |= follow(ticks, field, now)
        if "filled" in sent:
            self.data = ticks

    def _add_firers(self, aim: Aim) -> None:
        for firers in self.armed:
            row, models = firers.row, firers.models
            if len(firers.weapons) > 1:
                self.fields[f"drawn_{row}"] = forms.ChoiceField(
                    label="Weapon",
                    choices={each.name: each.name for each in firers.weapons},
                    required=False,
                    widget=forms.RadioSelect,
                )
            self.fields[f"holding_{row}"] = Number("Hold fire", 0, len(models), blank=0)
            if any(weapon.rapid_fire for weapon in firers.weapons):
                self.fields[f"close_{row}"] = Number("In half range", 0, len(models), blank=0)
            self.fields[f"snap_{row}"] = forms.BooleanField(label="Snap shots", required=False)
            self.before |= {
                f"drawn_{row}": firers.weapon(aim).name,
                f"holding_{row}": min(len(models), aim.holding.get(row, 0)),
                f"close_{row}": min(len(models), aim.close.get(row, 0)),
                f"snap_{row}": row in aim.snap,
            }

    def _add_ticks(self, name: str, label: str, ticks: Ticks) -> None:
        choices = {model.id: str(model) for model in self.models}
        self.fields[name] = forms.MultipleChoiceField(label=label, choices=choices, required=False)
        self.before[name] = [each for each in ticks.ids if each in choices]
        self.ticked.append(name)
        self.fields[f"{name}_mode"] = forms.ChoiceField(choices=MODES, required=False)
        self.before[f"{name}_mode"] = MODES[ticks.only][0]

    def firers(self) -> list[tuple[str, list[forms.BoundField], SafeString]]:
        """Each row's words, the fields that matter to its weapon, and room for its hint."""
        aim, rows = Aim(drawn=self._drawn()), []
        for each in self.armed:
            weapon = each.weapon(aim)
            parts = {
                "drawn": len(each.weapons) > 1,
                "holding": True,
                "close": weapon.rapid_fire,
                "snap": True,
            }
            fields = [self[f"{part}_{each.row}"] for part, matters in parts.items() if matters]
            label = f"{len(each.models)} × {each.troops.name}, {weapon.name}"
            rows.append((label, fields, room(f"row={each.row}", 2)))
        return rows

    def _drawn(self) -> dict[str, str]:
        return {each.row: name for each in self.armed if (name := self.data.get(f"drawn_{each.row}"))}

    def _idle(self) -> set[str]:
        """The lists of range for weapons that are not being fired."""
        aim = Aim(drawn=self._drawn())
        firing = {each.weapon(aim).name for each in self.armed}
        firing |= {BLAST} if self["blast_hits"].value() else set()
        return {f"range_{number}" for number, weapon in enumerate(self.weapons) if weapon not in firing}

    def other_targets(self) -> list[tuple[str, str, str]]:
        others = (each for each in self.state.targets() if each is not self.target)
        return [(each.id, each.unit.name, room(f"target={each.id}", 1)) for each in others]

    def _only(self, name: str) -> bool:
        """Unless told otherwise, ticks give cover, and take away sight and range."""
        mode = self[f"{name}_mode"].value()
        return bool(mode == ONLY) if mode else name in GRADES

    def folds(self) -> list[dict[str, Any]]:
        """Each list of models to tick, with a few words on how it stands."""
        folds, idle = [], self._idle()
        for name in self.ticked:
            ids, only = set(self[name].value() or ()), self._only(name)
            names = [str(model) for model in self.models if model.id in ids]
            listed = ", ".join(names) if len(names) <= 4 else counted(len(names), "model")
            folds.append(
                {
                    "field": self[name],
                    "idle": name in idle,
                    "summary": (listed or "none") if only else f"all but {listed}" if listed else "all",
                    "modes": [(key, label, (key == ONLY) == only) for key, label in MODES],
                    "models": [(model.id, str(model), model.id in ids) for model in self.models],
                }
            )
        return folds

    def clean(self) -> None:
        if self.cleaned_data.get("blast_hits") and self.cleaned_data.get("blast_s", 0) is None:
            self.add_error("blast_s", "Give the Strength of these hits.")

    def plan(self) -> Declaration:
        data, rows = self.cleaned_data, [each.row for each in self.armed]

        def ticks(name: str) -> Ticks:
            return Ticks(tuple(data[name]), self._only(name))

        def counts(part: str) -> dict[str, int]:
            return {row: data[f"{part}_{row}"] for row in rows if data.get(f"{part}_{row}")}

        ranges = {weapon: ticks(f"range_{number}") for number, weapon in enumerate(self.weapons)}
        declared = Declaration(
            self.shooter.id,
            self.target.id,
            Aim(
                ticks("sight"),
                ranges,
                counts("holding"),
                counts("close"),
                tuple(counts("snap")),
                self._drawn(),
            ),
            {model: grade for grade in GRADES for model in ticks(grade.value).among(self.models)},
            {model.id: ticks(f"near_{model.id}") for model in self.characters},
            Blast(data["blast_hits"], data["blast_s"], data["blast_ap"]) if data["blast_hits"] else None,
            self.orders,
        )
        return declared.but(as_found=as_they_stand(self.target, declared) == tuple(self.models))

    def hints(self, viewer: Viewer, plan: Declaration) -> Hints:
        return volley_hints(self.state, plan)

    def previews(self, plan: Declaration) -> list[Preview]:
        return [
            Preview(
                f"{fire.weapon}: {counted(fire.shots, 'shot')} on {to_hit(fire)}+"
                if fire.shots
                else f"{fire.weapon}: {counted(fire.hits, 'hit')}",
                Sum.of(Term("dice", fire.shots + fire.hits)),
            )
            for fire in self.state.volley(plan).shooters
        ]


def _choices(orders: Mapping[str, Order]) -> dict[str, str]:
    return {"": "Ask each time"} | {key: order.option.label for key, order in orders.items()}


ROLES = {"attacking": ("Shooting", _choices(ATTACKING)), "defending": ("Under fire", _choices(DEFENDING))}


class OrdersForm(forms.Form):
    attacking, defending = (
        forms.ChoiceField(label=label, choices=choices, required=False) for label, choices in ROLES.values()
    )

    def orders(self) -> Orders:
        return Orders(**self.cleaned_data)

    def in_words(self) -> str:
        given = self.cleaned_data
        return " ".join(
            f"{label}: {choices[given[role]].lower()}." for role, (label, choices) in ROLES.items()
        )
