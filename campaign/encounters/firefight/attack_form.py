"""The chips for an attack, by one combatant or by a squad. They start as they were last time."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from campaign.characters.roll_form import AdjustedForm, chip
from campaign.encounters.firefight.attack_wizard import declared
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import AttackPlan, Strike
from campaign.play.planning import Preview
from campaign.play.viewer import Viewer
from rules.d100.attack.declaration import Aim, Band, Circumstance, Mode, modes_of
from rules.d100.attack.squad import form_teams, may_help, most_helpers
from rules.d100.attack.to_hit import attack_trial
from rules.d100.body import Location
from rules.d100.comrades import leader_id
from rules.d100.harm import Health, health
from rules.d100.profile import Profile
from rules.d100.weapon import Weapon
from rules.record import Refused


def _one(label: str, choices: Iterable[tuple[Any, str]], coerce: Any = str) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=list(choices), coerce=coerce, widget=forms.RadioSelect)


def _some(
    label: str, choices: Iterable[tuple[Any, str]], coerce: Any = str, *, required: bool = False
) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=list(choices),
        coerce=coerce,
        required=required,
        widget=forms.CheckboxSelectMultiple,
    )


class AttackForm(AdjustedForm):
    def __init__(
        self, viewer: Viewer, fight: Fight, by: str, sent: QueryDict, earlier: AttackPlan | None
    ) -> None:
        """`earlier` is the plan of an action being run again. Its cover and range outrank the fight's."""
        self.fight, self.by, self.rules = fight, by, viewer.campaign.ruleset
        self.is_squad = by in fight.state.groups
        self.attackers = fight.slots[by].members if self.is_squad else [fight.combatants[by]]
        self.leader = self.attackers[0]
        self.weapons = {weapon.name: weapon for who in reversed(self.attackers) for weapon in who.weapons}
        self.targets = self._targets(viewer)
        if not self.weapons:
            raise Refused(f"{self.leader} has no weapon. Edit the sheet to add one.")
        if not self.targets:
            raise Refused("There is nobody left to attack.")

        self.chosen: MultiValueDict[str, Any] = MultiValueDict(
            {} if "filled" in sent else self._as_before(earlier)
        )
        for key, values in sent.lists():
            self.chosen.setlist(key, values)
        super().__init__(self.chosen)
        self.weapon_in_hand = (
            self.weapons.get(self.chosen.setdefault("weapon", next(iter(self.weapons)))) or Weapon()
        )
        self.own_side = {key for key, who in self.targets.items() if who.is_pc == self.leader.is_pc}
        self.friendly_fire = not self.own_side.isdisjoint(self.chosen.getlist("target"))
        self._add_people(viewer)
        self._add_manner()
        self.places = [
            self._add_place(self.targets[key]) for key in self.chosen.getlist("target") if key in self.targets
        ]
        self.offer_fate(self.rules, self.leader.but(fate=0) if self.is_squad else self.leader)

    def plan(self) -> AttackPlan:
        given = self.cleaned_data
        targets = given["target"] if self.is_squad else [given["target"]]
        manner = {key: given[key] for key in ("mode", "aim", "called_at", "ganging_up") if key in given}
        strikes = (
            Strike(
                attacker=attacker,
                helpers=tuple(helpers),
                weapon=given["weapon"],
                target=target,
                circumstances=frozenset(given["circumstances"]),
                cover=given[f"cover_{target}"] or 0,
                band=given.get(f"band_{target}", self.fight.range_between(attacker, target).band),
                distance=given.get(f"metres_{target}"),
                **manner,
                **self.adjusted(),
            )
            for (attacker, *helpers), target in zip(self._teams(), cycle(targets))
        )
        return AttackPlan(self.by, tuple(strikes))

    def previews(self, plan: AttackPlan) -> list[Preview]:
        attacks = [declared(self.rules, self.fight, strike) for strike in plan.strikes]
        return [
            Preview(f"{each.attacker} at {each.target}" if self.is_squad else "", attack_trial(each).sum)
            for each in attacks
        ]

    def _teams(self) -> list[list[str]]:
        given = self.cleaned_data
        if not self.is_squad:
            return [[self.by, *given.get("helpers", [])]]
        squad = sorted(
            (self.fight.combatants[key] for key in given["members"]), key=lambda who: not self._ready(who)
        )
        teams = form_teams(self.rules, squad, helping=given.get("helping", False))
        if not (ready := [[who.id for who in team] for team in teams if self._ready(team[0])]):
            raise Refused(f"None of them has a {self.weapon_in_hand.name} that is loaded and clear.")
        return ready

    def _ready(self, who: Profile) -> bool:
        return any(
            each.name == self.weapon_in_hand.name and not each.jammed and each.ammo != 0
            for each in who.weapons
        )

    def _targets(self, viewer: Viewer) -> dict[str, Profile]:
        """Enemies first."""
        own = {who.id for who in self.attackers}
        others = (
            who for who in self.fight.bodies.values() if leader_id(who.id) not in own and who.targetable
        )
        seen = (who for who in others if viewer.is_in(who.witnesses))
        return {who.id: who for who in sorted(seen, key=lambda who: who.is_pc == self.leader.is_pc)}

    def _as_before(self, earlier: AttackPlan | None) -> dict[str, list[Any]]:
        last = earlier or self.fight.state.last_attack.get(self.by)
        able = [who for who in self.attackers if who.can_act]
        before: dict[str, list[Any]] = {
            "members": [who.id for who in able if not self._has_attacked(who)] or [who.id for who in able],
            "helping": [last is None or any(strike.helpers for strike in last.strikes)],
            "target": list(self.targets)[:1],
        }
        if last is None:
            return before
        strike = last.strikes[0]
        before |= {
            key: [getattr(strike, key)] for key in ("mode", "aim", "called_at", "ganging_up", "reason")
        }
        before |= {
            "weapon": [strike.weapon if strike.weapon in self.weapons else next(iter(self.weapons))],
            "target": [each.target for each in last.strikes if each.target in self.targets]
            or before["target"],
            "helpers": [who.id for who in self._could_help() if who.id in strike.helpers],
            "circumstances": sorted(strike.circumstances),
            "modifier": [strike.modifier or ""],
        }
        before["target"] = list(dict.fromkeys(before["target"]))
        if earlier:
            before["members"] = [key for each in earlier.strikes for key in (each.attacker, *each.helpers)]
            before["fate_bonus"] = [strike.fate_bonus]
            for each in earlier.strikes:
                place = {"cover": each.cover, "band": each.band, "metres": each.distance}
                before |= {f"{name}_{each.target}": [value] for name, value in place.items()}
        return before

    def _has_attacked(self, who: Profile) -> bool:
        return 0 < who.attacked_in == self.fight.turn.round

    def _could_help(self) -> list[Profile]:
        if not most_helpers(self.rules, self.leader):
            return []
        others = (who for who in self.fight.combatants.values() if may_help(self.rules, who, self.leader))
        return [who for who in others if who.can_act and who.id != self.leader.id]

    def _add_people(self, viewer: Viewer) -> None:
        def ready(people: Iterable[Profile]) -> list[tuple[str, str]]:
            return [
                (who.id, chip(who.name, "has attacked" if self._has_attacked(who) else "")) for who in people
            ]

        targets = [
            (key, chip(who.name, "" if health(who) is Health.UNHURT else health(who)))
            for key, who in self.targets.items()
        ]
        self.fields["weapon"] = _one(
            "Weapon", ((name, chip(name, each.damage)) for name, each in self.weapons.items())
        )
        if self.is_squad:
            self.fields["target"] = _some("Targets, shared out among the attacks", targets, required=True)
            self.fields["members"] = _some(
                "Who attacks", ready(who for who in self.attackers if who.can_act), required=True
            )
            if any(most_helpers(self.rules, who) for who in self.attackers[:-1]):
                self.fields["helping"] = forms.BooleanField(
                    label="Form teams, with as many helpers as each can lead", required=False
                )
        else:
            self.fields["target"] = _one("Target", targets)
            if helpers := self._could_help():
                self.fields["helpers"] = _some(
                    f"Helpers, up to {most_helpers(self.rules, self.leader)}", ready(helpers)
                )
        self.fields["target"].error_messages["invalid_choice"] = (
            "That target is no longer there. Pick another."
        )

    def _add_manner(self) -> None:
        numbers, melee, modes = self.rules.numbers, self.weapon_in_hand.melee, modes_of(self.weapon_in_hand)

        def priced(choice: str, label: str) -> tuple[str, str]:
            return choice, chip(label.capitalize(), f"{getattr(numbers, choice):+}")

        if self.chosen.get("mode") not in modes:
            self.chosen["mode"] = modes[0]
        self.fields["mode"] = _one("Attack", (priced(mode, mode.label) for mode in modes), Mode)
        if self.chosen["mode"] == Mode.CALLED:
            self.chosen.setdefault("called_at", Location.HEAD)
            self.fields["called_at"] = _one("At the", ((at, at.label) for at in Location), Location)
        self.chosen.setdefault("aim", Aim.NONE)
        aims = [(aim, chip(aim.capitalize(), f"{getattr(numbers, f'{aim}_aim', 0):+}")) for aim in Aim]
        self.fields["aim"] = _one("Aim", aims, Aim)
        possible = [Circumstance.UNAWARE] if melee else list(Circumstance)
        self.chosen.setlist(
            "circumstances", [each for each in self.chosen.getlist("circumstances") if each in possible]
        )
        self.fields["circumstances"] = _some(
            "Circumstances", (priced(each, each.label) for each in possible), Circumstance
        )
        if melee:
            self.chosen.setdefault("ganging_up", 1)
            self.fields["ganging_up"] = _one(
                "Ganging Up", [(1, "No"), (2, "Two to one"), (3, "Three or more")], int
            )

    def _add_place(self, target: Profile) -> dict[str, Any]:
        """Cover stays with a combatant, and range with a pair."""
        cover, band, metres = (f"{name}_{target.id}" for name in ("cover", "band", "metres"))
        remembered = self.fight.range_between(self.leader.id, target.id)
        self.chosen.setdefault(cover, target.cover)
        self.fields[cover] = forms.IntegerField(label="Cover, AP", required=False, min_value=0, max_value=99)
        if self.weapon_in_hand.melee:
            return {"id": target.id, "cover": self[cover]}
        self.chosen.setdefault(band, remembered.band)
        self.chosen.setdefault(metres, remembered.distance)
        bands = [
            (each, chip(each.replace("_", " ").capitalize(), f"{getattr(self.rules.numbers, each, 0):+}"))
            for each in Band
        ]
        self.fields[band] = _one(f"Range to {target.name}", bands, Band)
        self.fields[metres] = forms.FloatField(
            label="Or metres", required=False, min_value=0, max_value=100_000
        )
        return {"id": target.id, "cover": self[cover], "band": self[band], "metres": self[metres]}
