"""Spending Fate on oneself, and getting it back. Its uses on a test are in `testing`."""

from enum import StrEnum

from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile
from rules.d100.checks.trial import spend_point
from rules.d100.harm.fatigue import at_fatigue
from rules.d100.harm.wounds import heal
from rules.d100.ruleset import Ruleset
from rules.dice import D5
from rules.questions import Option, Procedure, choose, roll
from rules.record import Refused
from rules.story import Line, Tone


class FateUse(StrEnum):
    HEAL = "heal"
    END_STUN = "end_stun"
    REMOVE_FATIGUE = "remove_fatigue"


def fate_uses(rules: Ruleset, who: Profile) -> list[Option]:
    """What a point could do for the character right now."""
    if not who.fate or not who.targetable:
        return []
    mendable = who.damage or (who.critical and rules.numbers.fate_mends_critical)
    uses = (
        (mendable, Option(FateUse.HEAL, "Heal 1d5 Wounds", dice=D5, fate=True)),
        (Condition.STUNNED in who.conditions, Option(FateUse.END_STUN, "End the stun", fate=True)),
        (who.fatigue, Option(FateUse.REMOVE_FATIGUE, "Remove all Fatigue", fate=True)),
    )
    return [option for needed, option in uses if needed]


def spend_fate(rules: Ruleset, who: Profile) -> Procedure[Profile]:
    fate = rules.numbers.fate_name
    if not (uses := fate_uses(rules, who)):
        raise Refused(
            f"{who} has {'nothing that it could mend' if who.fate else f'no {fate} left to spend'}."
        )
    use = yield from choose("use", who, f"Spend {fate} on what?", *uses)
    if use == FateUse.END_STUN:
        return (yield from spend_point(rules, who.free_of(Condition.STUNNED), "end the stun"))
    if use == FateUse.REMOVE_FATIGUE:
        return (yield from spend_point(rules, at_fatigue(rules, who, 0), "remove all Fatigue"))
    thrown = yield from roll("heal", who, f"Wounds healed by {fate}", D5)
    who = yield from spend_point(rules, who, "heal")
    yield Line("Healing.", Tone.PLAIN, thrown, audience=who.onlookers)
    return (yield from heal(who, thrown.total, mends_critical=rules.numbers.fate_mends_critical))


def refreshed(who: Profile) -> Profile:
    """Points return to the threshold each game session."""
    return who.but(fate=who.fate_threshold)
