"""What time does to a combatant: as their turn begins and ends, and as a round or the fight does."""

from rules.d100.character.body import Location
from rules.d100.character.conditions import ENDS_WITH_THE_FIGHT, UNTIL_REMOVED, Condition
from rules.d100.character.profile import Amount, Characteristic, Poison, Profile
from rules.d100.character.uses import ATTACK, HALF_ACTIONS
from rules.d100.character.weapon import DamageType
from rules.d100.checks.trial import Trial, prepare, resist, take_test
from rules.d100.harm.fate import come_round, face_death
from rules.d100.harm.fatigue import tire
from rules.d100.harm.wounds import hazard_wounds, toll, wound
from rules.d100.ruleset import Ruleset
from rules.dice import D10, D100
from rules.ids import Key
from rules.questions import Procedure, overrule, roll, together
from rules.record import Record
from rules.story import Line, Sum, Term, Tone, first_allowed


class Ending(Record, frozen=True):
    rules: Ruleset
    name: str
    seat: Key
    hidden: bool
    afflicted: tuple[Profile, ...]
    round: Amount = 0


def end_turns(ending: Ending) -> Procedure[list[Profile]]:
    return together((f"of{who.id}", end_turn(ending.rules, who, ending.round)) for who in ending.afflicted)


def begin_turn(who: Profile) -> Profile:
    return who.free_of(Condition.OFF_GUARD)


def end_round(who: Profile) -> Profile:
    return who.free_of(Condition.SURPRISED)


def against_panic(rules: Ruleset, who: Profile, this_round: int) -> Trial | None:
    """The test that someone on fire owes before the first thing that they do in a round."""
    yet_to_act = this_round and not who.used(HALF_ACTIONS, this_round)
    if Condition.ON_FIRE in who.conditions and rules.numbers.on_fire_tests and yet_to_act:
        return prepare(rules, who, Characteristic.WP).but(label="Willpower, to act while on fire")
    return None


def brave_the_flames(rules: Ruleset, who: Profile, this_round: int) -> Procedure[Profile]:
    """Someone on fire passes a Willpower test, or loses the turn."""
    if not (trial := against_panic(rules, who, this_round)):
        return who
    result, who = yield from take_test(
        rules, who, trial, "panic", fate_kind="panic_", degree_matters=lambda _: False
    )
    if result.success:
        return who
    yield Line(f"{who} panics in the flames, and loses the turn.", Tone.BAD, audience=who.witnesses)
    return who.suffering(Condition.PANICKING, 1)


def end_turn(rules: Ruleset, who: Profile, this_round: int = 0) -> Procedure[Profile]:
    """Fire, blood loss and poison take their due, and timed conditions lose a round."""
    if not who.targetable:
        return who
    had = who.conditions
    who = yield from _count_down(who.but(under_fire=False))
    # The turn may have come to them by someone's death, and not by ending a turn.
    if this_round and not who.used(ATTACK, this_round):
        who = begin_turn(who)
    if Condition.ON_FIRE in had:
        who = yield from _burn(rules, who)
    if Condition.POISONED in had and not who.dead:
        who = yield from face_poison(rules, who.free_of(Condition.POISONED), who.poison)
    if Condition.BLOOD_LOSS in had and not who.dead:
        who = yield from _bleed(rules, who)
    return (yield from face_death(rules, who))


def face_poison(rules: Ruleset, who: Profile, dose: Poison) -> Procedure[Profile]:
    """Toughness, or 1d10 that armour does not stop. A PC who dies of it has yet to be offered Fate."""
    threat = Term("Toxic", dose.modifier, "qualities")
    result, who = yield from resist(rules, who, Characteristic.T, threat, "toxic")
    if result.success:
        return who
    thrown = yield from roll("toxic_damage", who, f"Toxic damage to {who}", D10)
    rolled = threat.but(value=thrown.total)
    damage = Sum.of(rolled) if rules.numbers.toxic_ignores_tb else hazard_wounds(rules, who, rolled)
    more = yield from overrule("toxic_damage", f"Wounds to {who} from Toxic", damage.total)
    yield first_allowed(
        Line(f"The poison takes hold of {who}.", Tone.BAD, thrown, damage, audience=who.confidants),
        Line(f"The poison takes hold of {who}.", Tone.BAD, audience=who.witnesses),
    )
    poisoned = yield from wound(rules, who, more, dose.type, Location.BODY, who)
    yield toll(who, poisoned)
    return poisoned


def _bleed(rules: Ruleset, who: Profile) -> Procedure[Profile]:
    yield Line(f"{who} is losing blood.", Tone.BAD, audience=who.witnesses)
    if risk := rules.numbers.blood_loss_kills:
        thrown = yield from roll("blood_loss", who, f"Blood loss: {risk} or less is death", D100)
        labels = ("holds on", "bleeds to death")
        dies = yield from overrule(
            "blood_loss", f"{who}, blood loss", int(thrown.total <= risk), labels=labels
        )
        text, tone = f"{who} {labels[dies]}.", Tone.GRAVE if dies else Tone.PLAIN
        yield first_allowed(
            Line(text, tone, thrown, audience=who.onlookers), Line(text, tone, audience=who.witnesses)
        )
        if dies:
            return who.suffering(Condition.DEAD)
    return (yield from tire(rules, who, rules.numbers.blood_loss))


def end_fight(who: Profile) -> Procedure[Profile]:
    """What it does to the sheet. Their fight state simply stays behind."""
    timed = (condition for condition, rounds in who.conditions.items() if rounds != UNTIL_REMOVED)
    who = who.free_of(*ENDS_WITH_THE_FIGHT, *timed)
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
