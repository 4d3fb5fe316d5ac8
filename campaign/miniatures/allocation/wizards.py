"""A volley, and the Morale tests that end a phase."""

from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.encounters.models import Encounter
from campaign.miniatures.allocation.state import Shooting
from campaign.miniatures.battles import remember, under_way
from campaign.play import driver
from campaign.play.gate import Gate
from campaign.play.models import Action
from campaign.play.open_action import Stale
from campaign.play.viewer import Viewer
from campaign.play.wizard import Heading, Wizard, register
from rules.allocation.aiming import Declaration
from rules.allocation.forces import Volley
from rules.allocation.morale import PhaseEnd, Shaken, morale
from rules.allocation.volley import Tallies, volley
from rules.questions import Procedure
from rules.record import Record, Refused
from rules.story import Line, Tone


class WhichPhase(Record, frozen=True):
    phase: int


@register
class Shoot(Wizard[Declaration, Volley, Tallies]):
    name, plan_type, setup_type = "allocation_volley", Declaration, Volley

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: Declaration) -> Volley:
        state = under_way(encounter, Shooting)
        if _is_open(EndPhase.name, encounter):
            raise Refused("The phase is ending. Finish its Morale tests, or cancel them, first.")
        return state.volley(plan)

    def heading(self, setup: Volley) -> Heading:
        return Heading(f"Volley: {setup.title}", setup.attacker.seat)

    def procedure(self, setup: Volley) -> Procedure[Tallies]:
        return volley(setup)

    def apply(self, gate: Gate, plan: Declaration, outcome: Tallies) -> None:
        state = under_way(gate.action.encounter, Shooting)
        shooter, target = state.facing(plan.shooter, plan.target)
        shooter = shooter.with_models(outcome.burnt).but(
            fired=True, last_target=target.id, aims=shooter.aims | {target.id: plan.aim}
        )
        target = target.with_models(outcome.models)
        remember(gate, state.with_squads(shooter, target))
        for squad in (target, shooter):
            if squad.shaken:
                gate.tell(Line(f"{squad.unit.name} must test Morale when the phase ends.", Tone.NOTE))

    def afterwards(self, viewer: Viewer, encounter: Encounter | None, outcome: Tallies) -> str:
        assert encounter
        driver.refresh_open(viewer, encounter)
        return ""

    def plan_page(self, campaign_id: int, encounter_id: int | None, plan: Declaration) -> str:
        return reverse("allocation:shoot", args=[campaign_id, encounter_id, plan.shooter, plan.target])


@register
class EndPhase(Wizard[WhichPhase, PhaseEnd, list[str]]):
    name, plan_type, setup_type, instant = "allocation_morale", WhichPhase, PhaseEnd, True

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: WhichPhase) -> PhaseEnd:
        state = under_way(encounter, Shooting)
        if plan.phase != state.phase:
            raise Stale("That phase has already ended.")
        if _is_open(Shoot.name, encounter):
            raise Refused("A volley is unfinished. Confirm it, or cancel it, before ending the phase.")
        shaken = (
            Shaken(squad.id, squad.unit.name, state.sides[squad.side], squad.leadership)
            for squad in state.in_order()
            if squad.shaken
        )
        return PhaseEnd(state.active, tuple(shaken))

    def heading(self, setup: PhaseEnd) -> Heading:
        return Heading(f"End of shooting: {setup.active}", setup.active.seat)

    def procedure(self, setup: PhaseEnd) -> Procedure[list[str]]:
        return morale(setup)

    def apply(self, gate: Gate, plan: WhichPhase, outcome: list[str]) -> None:
        state = under_way(gate.action.encounter, Shooting)
        squads = (
            squad.but(began=len(squad.standing), fired=False, fell_back=squad.id in outcome)
            for squad in state.squads.values()
        )
        remember(gate, state.with_squads(*squads).but(phase=state.phase + 1))


def _is_open(wizard: str, encounter: Encounter | None) -> bool:
    return Action.objects.filter(encounter=encounter, wizard=wizard, status=Action.Status.OPEN).exists()
