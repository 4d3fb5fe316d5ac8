"""The shooting wizard, which is also melee's and a squad's."""

from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.encounters.firefight.attack_hints import lines_for, question_hints
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import AttackPlan, Position, Range, Strike, pair
from campaign.encounters.firefight.units import store_with_comrades
from campaign.encounters.models import Encounter
from campaign.play.gate import Gate
from campaign.play.hints import Hints, Moment
from campaign.play.wizard import Heading, Wizard, register
from rules.d100.attack.declaration import Attack
from rules.d100.attack.squad import Salvo, salvo
from rules.d100.character.profile import Profile
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure, Question
from rules.story import counted


def position_of(fight: Fight, attacker: str, target: str) -> Position:
    who, apart = fight.combatant(target), fight.range_between(attacker, target)
    return Position(who.cover, who.uncovered, apart.band, apart.distance)


def declared(rules: Ruleset, fight: Fight, strike: Strike) -> Attack:
    strike = strike.at(position_of(fight, strike.attacker, strike.target))
    attacker = fight.combatant(strike.attacker)
    weapon = attacker.weapon(strike.weapon)
    return Attack(
        rules=rules,
        attacker=attacker,
        weapon=weapon if strike.ammunition is None else weapon.but(ammunition=strike.ammunition),
        off_hand=attacker.weapon(strike.off_hand) if strike.off_hand else None,
        target=fight.combatant(strike.target).but(cover=strike.cover, uncovered=strike.uncovered),
        helpers=tuple(map(fight.combatant, strike.helpers)),
        caught=tuple(map(fight.combatant, strike.caught)),
        round=fight.turn.round,
        rolls_blind=attacker.is_pc,
        **strike.besides(
            "attacker", "weapon", "off_hand", "ammunition", "target", "helpers", "caught", "found"
        ),
    )


@register
class MakeAttack(Wizard[AttackPlan, Salvo, list[Profile]]):
    name, plan_type, setup_type = "attack", AttackPlan, Salvo

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: AttackPlan) -> Salvo:
        cast = (key for each in plan.strikes for key in each.cast)
        fight, rules = Fight.under_way(encounter).just(cast), campaign.ruleset
        return Salvo(tuple(declared(rules, fight, strike) for strike in plan.strikes))

    def round_of(self, setup: Salvo) -> int:
        return setup.attacks[0].round

    def in_round(self, setup: Salvo, number: int) -> Salvo:
        return Salvo(tuple(each.but(round=number) for each in setup.attacks))

    def heading(self, setup: Salvo) -> Heading:
        first, attacks = setup.attacks[0], setup.attacks
        targets = ", ".join(dict.fromkeys(str(each.target) for each in attacks))
        title = (
            f"{first.attacker} attacks {targets}"
            if len(attacks) == 1
            else f"{counted(len(attacks), 'attack')} on {targets}"
        )
        unseen = all(who.hidden for each in attacks for who in (each.attacker, each.target, *each.caught))
        return Heading(title, first.attacker.seat, secret=unseen)

    def procedure(self, setup: Salvo) -> Procedure[list[Profile]]:
        return salvo(setup)

    def apply(self, gate: Gate, plan: AttackPlan, outcome: list[Profile]) -> None:
        fight = Fight.under_way(gate.action.encounter)
        few, ranges = fight.just(key for each in plan.strikes for key in each.cast), dict(fight.state.ranges)
        for each in plan.strikes:
            strike = each.at(position_of(few, each.attacker, each.target))
            if strike.restated().keys() & {"band", "distance"}:
                between = pair(fight.slot_key(strike.attacker), fight.slot_key(strike.target))
                ranges[between] = Range(strike.band, strike.distance)
        fight.remember(gate, ranges=ranges, last_attack=fight.state.last_attack | {plan.by: plan})
        store_with_comrades(gate, fight, outcome)

    def hint_lines(self, question: Question) -> int:
        return lines_for(question)

    def hints(self, moment: Moment[Salvo]) -> Hints:
        return question_hints(moment)

    def plan_page(self, campaign_id: int, encounter_id: int | None, plan: AttackPlan) -> str:
        return reverse("firefight:attack", args=[campaign_id, encounter_id, plan.by])
