"""The move wizard."""

from campaign.campaigns.models import Campaign
from campaign.characters.roster import store
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.models import Encounter
from campaign.play.gate import Gate
from campaign.play.wizard import Heading, Wizard, register
from rules.d100.actions.moving import Pace, reach, why_cannot_go
from rules.d100.board.geometry import Point
from rules.d100.board.layout import Board
from rules.d100.board.moving import Move, Stride, backing_off, closing_in, leaving, move, pace_for, together
from rules.d100.character.profile import Profile
from rules.d100.ruleset import Ruleset
from rules.ids import Key
from rules.questions import Procedure
from rules.record import Record, Refused
from rules.story import veil


class MovePlan(Record, frozen=True):
    """To a point, or else toward or away from a foe."""

    by: Key  # a combatant's id, or a group's key
    to: Point | None = None
    leader: Key = ""  # the member of a group who goes to that point
    foe: Key = ""
    backs_off: bool = False
    pace: Pace | None = None  # None is the least that will do


def board_of(fight: Fight) -> Board:
    if fight.state.board is None:
        raise Refused("This fight has no board.")
    return fight.state.board


def movers_of(fight: Fight, by: str) -> list[Profile]:
    """A squad leaves behind those who cannot act."""
    members = (fight.combatants[key] for key in fight.members_of(by) if key in fight.combatants)
    if not (able := [who for who in members if who.can_act]):
        raise Refused("They cannot move now.")
    return able


def strides_of(rules: Ruleset, fight: Fight, plan: MovePlan) -> tuple[Stride, ...]:
    board, movers = board_of(fight), movers_of(fight, plan.by)
    if plan.to is not None:
        board.check(plan.to)
        return together(movers, next((who for who in movers if who.id == plan.leader), movers[0]), plan.to)
    foe = fight.combatant(plan.foe)
    metres = min(reach(rules, who, plan.pace or Pace.HALF) for who in movers)
    return backing_off(board, movers, foe, metres) if plan.backs_off else closing_in(movers, foe, metres)


@register
class MakeMove(Wizard[MovePlan, Move, list[Profile]]):
    name, plan_type, setup_type, instant = "move", MovePlan, Move, True

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: MovePlan) -> Move:
        fight = Fight.under_way(encounter)
        rules = fight.rules_under(campaign.ruleset)
        board, strides = board_of(fight), strides_of(rules, fight, plan)
        for each in strides:
            board.check(each.to)
        if not (strides := tuple(each for each in strides if each.metres)):
            raise Refused("They are there already.")
        group = fight.state.groups.get(plan.by)
        name = group.name if group else str(strides[0].who)
        pace = plan.pace or pace_for(rules, strides, fight.turn.round)
        for each in strides:
            if reason := why_cannot_go(rules, each.who, pace):
                raise Refused(reason)
        return Move(rules, board, name, leaving(strides, fight.combatants.values()), pace, fight.turn.round)

    def heading(self, setup: Move) -> Heading:
        movers = [each.who for each in setup.strides]
        involved = [*movers, *(foe for each in setup.strides for foe in each.leaves)]
        name = veil(setup.name) if all(who.hidden for who in movers) else setup.name
        return Heading(f"{name} moves", movers[0].seat, secret=all(who.hidden for who in involved))

    def procedure(self, setup: Move) -> Procedure[list[Profile]]:
        return move(setup)

    def apply(self, gate: Gate, plan: MovePlan, outcome: list[Profile]) -> None:
        store(gate, outcome)
