"""Initiative, attacks, spells and stabilising saves, on the driver."""

from collections.abc import Iterable

from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.encounters.models import Encounter
from campaign.miniatures.battles import remember, state_of, under_way
from campaign.miniatures.ogres.state import AttackPlan, Skirmish, SpellPlan, in_play, stakes_of
from campaign.play import driver
from campaign.play.gate import Gate
from campaign.play.viewer import Viewer
from campaign.play.wizard import Heading, Outcome, Plan, Setup, Wizard, register
from rules.ogres import attack, spell
from rules.ogres.figure import Figure
from rules.ogres.rounds import Rollers, initiative, stabilise
from rules.questions import Procedure
from rules.record import Record, Refused
from rules.story import GM
from rules.turn_order import Turn


class Everyone(Record, frozen=True):
    """Initiative's plan, which has nothing to say."""


class SavePlan(Record, frozen=True):
    figure: str


def catch_up(viewer: Viewer, battle: Encounter) -> None:
    """Inside the lock, after any change: drop questions that have lapsed, and ask for the saves now owed."""
    driver.refresh_open(viewer, battle)
    battle.refresh_from_db()
    state = state_of(battle, Skirmish)
    for figure in filter(state.owes_a_save, state.figures.values()):
        driver.prompt(viewer, Saving, SavePlan(figure.key), battle)


class SkirmishWizard(Wizard[Plan, Setup, Outcome]):
    def afterwards(self, viewer: Viewer, encounter: Encounter | None, outcome: Outcome) -> str:
        assert encounter
        catch_up(viewer, encounter)
        return ""


@register
class RollingInitiative(SkirmishWizard[Everyone, Rollers, dict[str, int]]):
    name, instant = "ogres_initiative", True
    plan_type, setup_type = Everyone, Rollers

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: Everyone) -> Rollers:
        state = in_play(campaign, encounter)
        if state.turn.round:
            raise Refused("Initiative has been rolled. Change a score under its figure's Rings.")
        return Rollers(tuple(group[0] for group in state.slots().values() if group[0].initiative is None))

    def heading(self, setup: Rollers) -> Heading:
        return Heading("Initiative", GM)

    def procedure(self, setup: Rollers) -> Procedure[dict[str, int]]:
        return initiative(setup.figures)

    def apply(self, gate: Gate, plan: Everyone, outcome: dict[str, int]) -> None:
        state = _stored(gate)
        state = state.with_figures(state.figure(key).but(initiative=score) for key, score in outcome.items())
        remember(gate, state.but(turn=Turn(1).now(state.order())))


@register
class Attacking(SkirmishWizard[AttackPlan, attack.Attack, attack.Outcome]):
    name = "ogres_attack"
    plan_type, setup_type = AttackPlan, attack.Attack

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: AttackPlan) -> attack.Attack:
        state = in_play(campaign, encounter)
        attackers = able(state, plan.actor)
        if any(each.key in plan.targets for each in attackers):
            raise Refused("A figure cannot attack itself.")
        stakes = stakes_of(campaign, state, plan.effect)
        return attack.Attack(attackers, _targets(state, plan.targets), stakes, plan.modifier, plan.reason)

    def heading(self, setup: attack.Attack) -> Heading:
        return Heading(f"{setup.name}: attack on {_listed(setup.targets)}", setup.attackers[0].seat)

    def procedure(self, setup: attack.Attack) -> Procedure[attack.Outcome]:
        return attack.attack(setup)

    def apply(self, gate: Gate, plan: AttackPlan, outcome: attack.Outcome) -> None:
        state = _stored(gate).with_figures(outcome.figures)
        remember(gate, state.but(last_attacks=state.last_attacks | {plan.actor: plan}))

    def plan_page(self, campaign_id: int, encounter_id: int | None, plan: AttackPlan) -> str:
        return reverse("ogres:attack", args=[campaign_id, encounter_id, plan.actor])


@register
class CastingSpell(SkirmishWizard[SpellPlan, spell.Casting, attack.Outcome]):
    name = "ogres_spell"
    plan_type, setup_type = SpellPlan, spell.Casting

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: SpellPlan) -> spell.Casting:
        state = in_play(campaign, encounter)
        stakes = stakes_of(campaign, state, plan.effect)
        return spell.Casting(able(state, plan.actor)[0], plan.spell, _targets(state, plan.targets), stakes)

    def heading(self, setup: spell.Casting) -> Heading:
        return Heading(f"{setup.caster} tries {setup.spell.name}", setup.caster.seat)

    def procedure(self, setup: spell.Casting) -> Procedure[attack.Outcome]:
        return spell.cast(setup)

    def apply(self, gate: Gate, plan: SpellPlan, outcome: attack.Outcome) -> None:
        state = _stored(gate).with_figures(outcome.figures)
        remember(gate, state.but(last_spells=state.last_spells | {plan.actor: plan}))

    def plan_page(self, campaign_id: int, encounter_id: int | None, plan: SpellPlan) -> str:
        return reverse("ogres:spell", args=[campaign_id, encounter_id, plan.actor])


@register
class Saving(SkirmishWizard[SavePlan, Figure, Figure]):
    name, instant = "ogres_save", True
    plan_type, setup_type = SavePlan, Figure

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: SavePlan) -> Figure:
        state = in_play(campaign, encounter)
        figure = state.figure(plan.figure)
        if not state.owes_a_save(figure):
            raise Refused(f"{figure} owes no save this round.")
        return figure

    def heading(self, setup: Figure) -> Heading:
        return Heading(f"{setup} tries to stabilise", setup.seat)

    def procedure(self, setup: Figure) -> Procedure[Figure]:
        return stabilise(setup)

    def apply(self, gate: Gate, plan: SavePlan, outcome: Figure) -> None:
        remember(gate, _stored(gate).with_figures([outcome]))


def able(state: Skirmish, key: str) -> tuple[Figure, ...]:
    """Those of a slot who are standing."""
    slot = state.slot(key)
    if not (standing := tuple(each for each in slot if each.standing)):
        raise Refused(f"{slot[0].horde or slot[0]} is down, and cannot act.")
    return standing


def _targets(state: Skirmish, keys: Iterable[str]) -> tuple[Figure, ...]:
    targets = tuple(map(state.figure, dict.fromkeys(keys)))
    if gone := next((each for each in targets if not each.in_the_fight), None):
        raise Refused(f"{gone} is out of the fight. Pick another target.")
    return targets


def _listed(figures: tuple[Figure, ...]) -> str:
    return ", ".join(map(str, figures)) if len(figures) <= 3 else f"{len(figures)} figures"


def _stored(gate: Gate) -> Skirmish:
    return under_way(gate.action.encounter, Skirmish)
