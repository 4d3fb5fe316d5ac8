"""The pages before an attack and a spell. Each starts as it was last time."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import forms
from django.http import HttpResponse

from campaign.accounts.access import Request
from campaign.characters.editor.fields import Number
from campaign.encounters.finding import find_encounter
from campaign.miniatures.forms import words_field
from campaign.miniatures.ogres.state import (
    KIND,
    AttackPlan,
    Skirmish,
    SpellPlan,
    in_play,
    settings_of,
    stakes_of,
)
from campaign.miniatures.ogres.wizards import Attacking, CastingSpell, able
from campaign.play.driver import plan_of
from campaign.play.hints import Hints, chance_of, mean_of, sampler
from campaign.play.pages import page
from campaign.play.planning import PlanForm, Preview, plan_page, run_again, sent
from campaign.play.viewer import Viewer
from campaign.play.wizard import Wizard
from rules.ogres.attack import Attack
from rules.ogres.figure import Figure, Role, Stats
from rules.ogres.odds import attack_odds
from rules.ogres.spell import MOST_DAMAGE_DICE, Spell, as_d20_target
from rules.record import Refused
from rules.story import counted

# The odds on the page before an attack. Nothing here reads the numbers of a figure that is secret.

GUESSES = tuple(Figure(Stats(role=Role.NPC, level=10, ac=ac)) for ac in (9, 6, 3))  # too tough to drop


def attack_hints(viewer: Viewer, declared: Attack, offered: Iterable[Figure]) -> Hints:
    @cache
    def against(stats: Stats, taken: int) -> str:
        """Mooks that differ only in name are worked out once."""
        odds = attack_odds(declared.but(targets=(Figure(stats, taken=taken),)), {}, sampler())
        return f"{mean_of(odds)} wounds\n{chance_of(odds, 'drop')} to {_fell(taken < stats.wounds)}"

    hints = {
        f"target={each.key}": against(each.stats.but(name=""), each.taken)
        if viewer.is_in(each.audience)
        else f"{counted(declared.attackers[0].next_wounds, 'wound')} a hit\nAC is secret"
        for each in offered
    }
    known = all(viewer.is_in(each.audience) for each in declared.targets)
    return hints | {"plan": _as_it_stands(declared) if known else _by_guesswork(declared)}


def _fell(standing: bool) -> str:
    return "drop" if standing else "kill"


def _as_it_stands(declared: Attack) -> str:
    odds = attack_odds(declared, {}, sampler())
    whom = " someone" if len(declared.targets) > 1 else ""
    drop = f"{chance_of(odds, 'drop')} to drop{whom} · " * any(each.standing for each in declared.targets)
    return (
        f"Expect {mean_of(odds)} wounds · {chance_of(odds, 'hit')} to hit\n"
        f"{drop}{chance_of(odds, 'kill')} to kill"
    )


def _by_guesswork(declared: Attack) -> str:
    one = declared.but(attackers=declared.attackers[:1], targets=declared.targets[:1])
    odds = [attack_odds(one.but(targets=(guess,)), {}, sampler()) for guess in GUESSES]
    return (
        f"If AC {' / '.join(str(guess.stats.ac) for guess in GUESSES)}: "
        f"{' / '.join(chance_of(each, 'hit') for each in odds)} to hit\n"
        f"and {' / '.join(map(mean_of, odds))} wounds an attack"
    )


MOST_PREVIEWS = 4


class TargetedForm(PlanForm):
    """What attacks and spells share: targets, and a special effect."""

    wizard: type[Wizard[Any, Any, Any]]
    title: str
    die = "d20"

    def __init__(self, request: Request, viewer: Viewer, encounter_id: int, key: str) -> None:
        super().__init__()
        self.viewer, self.battle = viewer, find_encounter(viewer, KIND, encounter_id)
        self.state: Skirmish = in_play(viewer.campaign, self.battle)
        self.actor = self.state.slot(key)[0]
        if not viewer.acts_for(self.actor.seat):
            raise Refused(f"{self.actor} is not yours to play.")
        self.standing = able(self.state, key)
        self.again = run_again(request, viewer, self.wizard)
        usual = self.prepare(plan_of(self.again) if self.again else None)
        effects = stakes_of(viewer.campaign, self.state, "").effects
        self.fields["effect"] = forms.ChoiceField(
            label="Special effect, for the GM to apply",
            choices=[("", "None"), *((each, each) for each in effects)],
            required=False,
            widget=forms.RadioSelect,
        )
        self.data, self.is_bound = sent(request) if "filled" in sent(request) else usual, True

    def prepare(self, earlier: Any) -> dict[str, Any]:
        """Add the form's own fields, and give their values from last time."""
        raise NotImplementedError

    def offer(self, figures: list[Figure], *, several: bool) -> list[Figure]:
        """Enemies come first, and of them those still standing."""
        offered = sorted(
            (each for each in figures if each.in_the_fight),
            key=lambda each: (each.side == self.actor.side, not each.standing, int(each.key)),
        )
        choices = [(each.key, f"{each}{'' if each.standing else ' (down)'}") for each in offered]
        self.fields["target"] = (
            forms.MultipleChoiceField(
                label="Targets", choices=choices, required=False, widget=forms.CheckboxSelectMultiple
            )
            if several
            else forms.ChoiceField(choices=choices, required=False, widget=forms.RadioSelect)
        )
        self.fields["target"].error_messages["invalid_choice"] = (
            "That target is out of the fight. Pick another."
        )
        return offered

    def targets(self) -> tuple[str, ...]:
        picked = self.cleaned_data["target"]
        return tuple(picked) if isinstance(picked, list) or not picked else (picked,)


class AttackForm(TargetedForm):
    wizard, title = Attacking, "attack"
    hinted, chip_hint_lines, plan_hint_lines = ("target",), 2, 2
    modifier = Number("Modifier", -20, 20, blank=0)
    reason = words_field("Why", 40, required=False)

    def prepare(self, earlier: AttackPlan | None) -> dict[str, Any]:
        last = earlier or self.state.last_attacks.get(self.actor.key, AttackPlan(self.actor.key))
        horde = bool(self.actor.horde)
        others = [each for each in self.state.figures.values() if each not in self.standing]
        self.offered = offered = self.offer(others, several=horde)
        enemies = [each for each in offered if each.side != self.actor.side and each.standing]
        same = [each for each in offered if each.key in last.targets and (each.standing or earlier)]
        hordes = {self.state.figures[key].horde for key in last.targets if key in self.state.figures} - {""}
        next_mooks = [each for each in enemies if each.horde in hordes]
        keys = [each.key for each in same or next_mooks or enemies][: len(self.standing)]
        target = keys if horde else next(iter(keys), "")
        for_that_roll = () if earlier else ("modifier", "reason")
        return last.besides("actor", "targets", *for_that_roll) | {"target": target}

    def plan(self) -> AttackPlan:
        typed = self.cleaned_data
        return AttackPlan(self.actor.key, self.targets(), typed["effect"], typed["modifier"], typed["reason"])

    def hints(self, viewer: Viewer, plan: AttackPlan) -> Hints:
        return attack_hints(viewer, Attacking().set_up(viewer.campaign, self.battle, plan), self.offered)

    def previews(self, plan: AttackPlan) -> list[Preview]:
        declared = Attacking().set_up(self.viewer.campaign, self.battle, plan)
        return [
            Preview(f"{target}: d20 + this must make 20", declared.bonus(target))
            if self.viewer.is_in(target.audience)
            else Preview(f"{target}: d20 + their AC + this must make 20", declared.bonus(None))
            for target in declared.targets[:MOST_PREVIEWS]
        ]


class SpellForm(TargetedForm):
    wizard, title = CastingSpell, "spell or power"
    name = words_field("Spell", 40, required=False)
    damage_dice = Number("Damage, in d6", 0, MOST_DAMAGE_DICE, blank=0)

    def prepare(self, earlier: SpellPlan | None) -> dict[str, Any]:
        self.on_d20 = on_d20 = settings_of(self.viewer.campaign).spells_on_d20
        self.die = "d20" if on_d20 else "d100"
        self.fields["needs"] = Number("d20 target", 1, 20) if on_d20 else Number("Chance, %", 1, 100)
        offered = self.offer(list(self.state.figures.values()), several=True)
        chance = self.actor.stats.spell_chance or Spell().needs
        usual: dict[str, Any] = {"needs": as_d20_target(chance) if on_d20 else chance, "effect": ""}
        if last := earlier or self.state.last_spells.get(self.actor.key):
            targets = [
                each.key for each in offered if each.key in last.targets and (each.standing or earlier)
            ]
            usual |= last.spell.besides("on_d20", *(() if last.spell.on_d20 == on_d20 else ("needs",)))
            usual |= {"target": targets, "effect": last.effect}
        return usual

    def plan(self) -> SpellPlan:
        typed = self.cleaned_data
        spell = Spell(typed["name"] or Spell().name, typed["needs"], self.on_d20, typed["damage_dice"])
        return SpellPlan(self.actor.key, spell, self.targets(), typed["effect"])

    def previews(self, plan: SpellPlan) -> list[Preview]:
        spell = CastingSpell().set_up(self.viewer.campaign, self.battle, plan).spell
        return [
            Preview(f"{counted(spell.wounds, 'wound')} to each target" if spell.wounds else "", spell.check)
        ]


@page
def attack(request: Request, viewer: Viewer, encounter_id: int, figure: str) -> HttpResponse:
    return _page(request, AttackForm(request, viewer, encounter_id, figure))


@page
def spell(request: Request, viewer: Viewer, encounter_id: int, figure: str) -> HttpResponse:
    return _page(request, SpellForm(request, viewer, encounter_id, figure))


def _page(request: Request, form: TargetedForm) -> HttpResponse:
    context = {"heading": f"{form.actor.horde or form.actor}: {form.title}", "die": form.die}
    battle = form.battle
    return plan_page(
        request,
        form.viewer,
        form.wizard,
        form,
        "ogres/plan.html",
        context,
        encounter=battle,
        again=form.again,
        then=battle.get_absolute_url(),
    )
