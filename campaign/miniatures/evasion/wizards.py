from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.miniatures.battles import remember, under_way
from campaign.miniatures.evasion.state import Field, charts_of
from campaign.play.gate import Gate
from campaign.play.models import Encounter
from campaign.play.wizard import Heading, Wizard, register
from rules.evasion.volley import Aftermath, Fire, Sight, Volley, volley
from rules.questions import Procedure
from rules.record import Record, Refused


class Orders(Record, frozen=True):
    """`firing` and `long_range` have an entry for each of the shooters' weapons."""

    shooters: str
    target: str
    sight: Sight
    firing: tuple[int, ...]
    long_range: tuple[bool, ...]


def aimed(campaign: Campaign, field: Field, plan: Orders) -> Volley:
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
    )


@register
class Shoot(Wizard[Orders, Volley, Aftermath]):
    name, plan_type, setup_type = "evasion_volley", Orders, Volley

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: Orders) -> Volley:
        return aimed(campaign, under_way(encounter, Field), plan)

    def heading(self, setup: Volley) -> Heading:
        return Heading(f"Volley: {setup.shooters} at {setup.target}", setup.attacker.seat)

    def procedure(self, setup: Volley) -> Procedure[Aftermath]:
        return volley(setup)

    def apply(self, gate: Gate, plan: Orders, outcome: Aftermath) -> None:
        field = under_way(gate.action.encounter, Field).changing(plan.target, fielded=outcome.target)
        remember(gate, field.changing(plan.shooters, fired=True, last_target=plan.target))

    def plan_page(self, campaign_id: int, encounter_id: int | None, plan: Orders) -> str:
        return reverse("evasion:shoot", args=[campaign_id, encounter_id, plan.shooters])
