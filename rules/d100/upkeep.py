"""What time does to a combatant: the end of their turn, and the end of the fight."""

from rules.d100.body import Location
from rules.d100.burning_fate import come_round, face_death
from rules.d100.conditions import ENDS_WITH_THE_FIGHT, UNTIL_REMOVED, Condition
from rules.d100.fatigue import tire
from rules.d100.harm import toll, wound
from rules.d100.profile import Profile
from rules.d100.ruleset import Ruleset
from rules.d100.soak import hazard_wounds
from rules.d100.weapon import DamageType
from rules.dice import D10
from rules.ids import Key
from rules.questions import Procedure, overrule, roll, together
from rules.record import Record
from rules.story import Line, Term, Tone, first_allowed


class Ending(Record, frozen=True):
    rules: Ruleset
    name: str
    seat: Key
    hidden: bool
    afflicted: tuple[Profile, ...]


def end_turns(ending: Ending) -> Procedure[list[Profile]]:
    return together((f"of{who.id}", end_turn(ending.rules, who)) for who in ending.afflicted)


def end_turn(rules: Ruleset, who: Profile) -> Procedure[Profile]:
    """Fire and blood loss take their due, and timed conditions lose a round."""
    if not who.targetable:
        return who
    burning, bleeding = Condition.ON_FIRE in who.conditions, Condition.BLOOD_LOSS in who.conditions
    who = yield from _count_down(who)
    if burning:
        who = yield from _burn(rules, who)
    if bleeding and not who.dead:
        yield Line(f"{who} is losing blood.", Tone.BAD, audience=who.witnesses)
        who = yield from tire(rules, who, rules.numbers.blood_loss)
    return (yield from face_death(rules, who))


def end_fight(who: Profile) -> Procedure[Profile]:
    timed = (condition for condition, rounds in who.conditions.items() if rounds != UNTIL_REMOVED)
    who = who.free_of(*ENDS_WITH_THE_FIGHT, *timed).without_fight_state()
    weapons = tuple(each.but(recharges_in=0) for each in who.weapons)
    return (yield from come_round(who.but(weapons=weapons)))


def _count_down(who: Profile) -> Procedure[Profile]:
    lasting = {}
    for condition, rounds in who.conditions.items():
        if rounds == 1:
            yield Line(f"{who}: {condition.label} ends.", Tone.GOOD, audience=who.witnesses)
        else:
            lasting[condition] = max(UNTIL_REMOVED, rounds - 1)
    return who.but(conditions=lasting)


def _burn(rules: Ruleset, who: Profile) -> Procedure[Profile]:
    thrown = yield from roll("fire", who, f"Fire damage to {who}", D10)
    damage = hazard_wounds(rules, who, Term("fire", thrown.total, "hazards"))
    wounds = yield from overrule("fire", f"Wounds to {who} from fire", damage.total)
    yield first_allowed(
        Line(f"{who} burns.", Tone.BAD, thrown, damage, audience=who.confidants),
        Line(f"{who} burns.", Tone.BAD, audience=who.witnesses),
    )
    burned = yield from wound(rules, who, wounds, DamageType.ENERGY, Location.BODY, who)
    yield toll(who, burned)
    return (yield from tire(rules, burned, rules.numbers.on_fire))
