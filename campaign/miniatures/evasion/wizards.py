from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.encounters.models import Encounter
from campaign.miniatures.battles import remember, under_way
from campaign.miniatures.evasion.state import Battlefield, VolleyPlan, charts_of
from campaign.play.gate import Gate
from campaign.play.wizard import Heading, Wizard, register
from rules.evasion.volley import Aftermath, Fire, Volley, volley
from rules.questions import Procedure
from rules.record import Refused


def aimed(campaign: Campaign, field: Battlefield, plan: VolleyPlan) -> Volley:
    own, enemy = field.place(plan.shooters), field.place(plan.target)
    shooters, fire = own.fielded, []
    for weapon, models, far in zip(shooters.unit.weapons, plan.firing, plan.long_range, strict=True):
        if models > shooters.carrying(weapon):
            raise Refused(f"{shooters} has only {shooters.carrying(weapon)} left to fire the {weapon.name}.")
        if models:
            fire.append(Fire(weapon, models * weapon.shots, far))
    return Volley(
        charts=charts_of(campaign),
        attacker=field.sides[own.side],
        defender=field.sides[enemy.side],
        shooters=str(shooters),
        bs=shooters.unit.bs,
        fire=tuple(fire),
        target=enemy.fielded,
        sight=plan.sight,
        escort=field.escort_of(plan.target),
        modifier=plan.modifier,
        reason=plan.reason,
    )


@register
class Shoot(Wizard[VolleyPlan, Volley, Aftermath]):
    name, plan_type, setup_type = "evasion_volley", VolleyPlan, Volley

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: VolleyPlan) -> Volley:
        return aimed(campaign, under_way(encounter, Battlefield), plan)

    def heading(self, setup: Volley) -> Heading:
        return Heading(f"Volley: {setup.shooters} at {setup.target}", setup.attacker.seat)

    def procedure(self, setup: Volley) -> Procedure[Aftermath]:
        return volley(setup)

    def apply(self, gate: Gate, plan: VolleyPlan, outcome: Aftermath) -> None:
        field = under_way(gate.action.encounter, Battlefield).changing(plan.target, fielded=outcome.target)
        aims = field.place(plan.shooters).aims | {plan.target: plan}
        remember(gate, field.changing(plan.shooters, fired=True, last_target=plan.target, aims=aims))

    def plan_page(self, campaign_id: int, encounter_id: int | None, plan: VolleyPlan) -> str:
        return reverse("evasion:shoot", args=[campaign_id, encounter_id, plan.shooters])
