"""Moving in a fight: how far each pace goes, what it costs, and the blows that leaving a melee draws."""

from collections.abc import Sequence
from enum import StrEnum

from rules.d100.actions.half_actions import FULL, HALF, after_acting, overspending
from rules.d100.actions.upkeep import keep_footing, take_stance
from rules.d100.attack.declaration import Attack, is_trained
from rules.d100.attack.procedure import further_blow
from rules.d100.attack.to_hit import may_be_made, why_cannot_act
from rules.d100.character.bonuses import movement
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile
from rules.d100.character.uses import FREE_FULL_MOVE, FREE_HALF_MOVE, MOVED
from rules.d100.harm.fate import face_death
from rules.d100.harm.fatigue import tire
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure, under
from rules.record import Refused
from rules.story import Line, Tone

HELD = (Condition.GRAPPLED, Condition.SNARED, Condition.BOUND)


class Pace(StrEnum):
    HALF = "half"
    FULL = "full"
    RUN = "run"
    SPRINT = "sprint"
    DISENGAGE = "disengage"
    ADVANCE = "advance"  # from cover to cover

    @property
    def label(self) -> str:
        moves = self in {Pace.HALF, Pace.FULL}
        return f"{self} move" if moves else "tactical advance" if self is Pace.ADVANCE else self.value

    @property
    def runs(self) -> bool:
        return self in {Pace.RUN, Pace.SPRINT}


_GRANTED = {Pace.HALF: FREE_HALF_MOVE, Pace.FULL: FREE_FULL_MOVE}


def reach(rules: Ruleset, who: Profile, pace: Pace) -> int:
    """In metres."""
    move = movement(rules, who)
    match pace:
        case Pace.HALF | Pace.DISENGAGE:
            return move.half
        case Pace.FULL | Pace.ADVANCE:
            return move.full
    return move.run * (2 if pace is Pace.SPRINT else 1)


def is_free(who: Profile, pace: Pace, this_round: int) -> bool:
    """Whether a talent has given them such a move, and they have yet to make it."""
    return pace in _GRANTED and bool(who.used(_GRANTED[pace], this_round))


def halves_to_go(who: Profile, pace: Pace, this_round: int) -> int:
    return 0 if is_free(who, pace, this_round) else HALF if pace is Pace.HALF else FULL


def why_cannot_go(rules: Ruleset, who: Profile, pace: Pace) -> str:
    if held := next((each for each in HELD if each in who.conditions), None):
        return f"{who} is {held.label}, and cannot move."
    if pace.runs and Condition.PRONE in who.conditions:
        return f"{who} is prone, and must stand up to run."
    if pace is Pace.SPRINT and not is_trained(rules, who, pace):
        return f"{who} lacks Sprint."
    return why_cannot_act(who)


def go(
    rules: Ruleset, who: Profile, pace: Pace, this_round: int, engaged: Sequence[Profile] = ()
) -> Procedure[tuple[Profile, list[Profile]]]:
    """The mover afterwards, and the `engaged` foes whom they leave. Where they end up is for the caller."""
    if reason := why_cannot_go(rules, who, pace):
        raise Refused(reason)
    halves, foes = halves_to_go(who, pace, this_round), list(engaged)
    yield from overspending(rules.numbers, who, this_round, halves)
    slips_away = pace is Pace.DISENGAGE or (pace is Pace.HALF and not halves)
    if not halves:
        who = who.but(uses={what: use for what, use in who.uses.items() if what != _GRANTED[pace]})
    who = after_acting(who, this_round, halves).using(MOVED, this_round)
    for at, foe in enumerate(() if slips_away else engaged):
        who, foes[at] = yield from under(f"by{foe.id}", _parting_blow(rules, foe, who, this_round))
    if pace.runs and who.can_act:
        who = yield from keep_footing(rules, who)
    if pace.runs and not why_cannot_go(rules, who, pace):
        who = take_stance(who, Condition.RUNNING, this_round)
        if pace is Pace.SPRINT:
            winded, who = who.used(pace, this_round - 1), who.using(pace, this_round)
            if winded:
                who = yield from face_death(rules, (yield from tire(rules, who, 1)))
    return who, foes


def is_stopped(before: Profile, after: Profile) -> bool:
    """Whether a blow or a fall has ended a move where it began."""
    return not after.can_act or any(
        each in after.conditions and each not in before.conditions for each in (Condition.PRONE, *HELD)
    )


def _parting_blow(
    rules: Ruleset, foe: Profile, who: Profile, this_round: int
) -> Procedure[tuple[Profile, Profile]]:
    weapons = (each for each in foe.arms if each.melee)
    blows = (
        Attack(rules=rules, attacker=foe, weapon=each, target=who, round=this_round, keeps_secrets=True)
        for each in weapons
    )
    if foe.helpless or foe.vehicle or not (blow := next(filter(may_be_made, blows), None)):
        return who, foe
    yield Line(f"{foe} gets a free blow at {who}.", Tone.NOTE, audience=blow.witnesses)
    outcome = yield from further_blow(blow)
    return outcome.target, outcome.attacker
