"""Losing Wounds, going past them into critical damage, and getting them back."""

from enum import StrEnum

from rules.d100.body import Location
from rules.d100.conditions import Condition
from rules.d100.criticals import critical_effect
from rules.d100.house_rules import Switch
from rules.d100.profile import Kind, Profile
from rules.d100.ruleset import Ruleset
from rules.d100.weapon import DamageType
from rules.questions import Procedure, Someone
from rules.story import Line, Tone, counted, first_allowed


class Health(StrEnum):
    """What anyone can tell by looking, from worst to best."""

    DEAD = "dead"
    NEAR_DEATH = "near death"
    BADLY_HURT = "badly hurt"
    HURT = "hurt"
    UNHURT = "unhurt"


def health(who: Profile) -> Health:
    if who.dead:
        return Health.DEAD
    if not who.wounds_left:
        return Health.NEAR_DEATH
    if not who.damage:
        return Health.UNHURT
    return Health.HURT if who.wounds_left * 2 > who.wounds else Health.BADLY_HURT


def is_brittle(rules: Ruleset, who: Profile) -> bool:
    """Under the Troops rule a Troop dies at 0 Wounds or to Righteous Fury, and takes no critical damage."""
    return who.kind is Kind.TROOP and rules.uses(Switch.TROOPS)


def wound(
    rules: Ruleset, who: Profile, wounds: int, damage_type: DamageType, location: Location, roller: Someone
) -> Procedure[Profile]:
    """Take wounds that have got past all protection. A PC who comes out dead has yet to be offered Fate."""
    absorbed = min(wounds, who.wounds_left)
    who = who.but(damage=who.damage + absorbed)
    if is_brittle(rules, who):
        return who if who.wounds_left else who.suffering(Condition.DEAD)
    if absorbed == wounds:
        return who
    who = who.but(critical=who.critical + wounds - absorbed)
    if who.dead:
        return who
    return (yield from critical_effect(rules, who, damage_type, location, who.critical, roller))


def toll(before: Profile, after: Profile) -> Line:
    """Where harm has left someone: numbers for those who may know them, and a word for the rest."""
    lost = after.damage + after.critical - before.damage - before.critical
    critical = f", and {after.critical} critical damage" if after.critical else ""
    state = f"{after.wounds_left} of {after.wounds} Wounds left{critical}"
    tone = Tone.BAD if lost else Tone.PLAIN
    exact = f"{after} takes {counted(lost, 'wound')}: {state}." if lost else f"{after} takes no wounds."
    vague = f"{after} is {health(after)}." if lost else f"{after} shrugs it off."
    return first_allowed(
        Line(exact, tone, audience=after.onlookers),
        *(() if after.dead else (Line(vague, tone, audience=after.witnesses),)),
    )


def heal(who: Profile, wounds: int) -> Procedure[Profile]:
    """Critical damage mends first."""
    critical = min(wounds, who.critical)
    ordinary = min(wounds - critical, who.damage)
    who = who.but(critical=who.critical - critical, damage=who.damage - ordinary)
    text = (
        f"{who} heals {counted(critical + ordinary, 'wound')}: {who.wounds_left} of {who.wounds} Wounds left."
    )
    yield first_allowed(
        Line(text, Tone.GOOD, audience=who.onlookers),
        Line(f"{who} is healed, and is {health(who)}.", Tone.GOOD, audience=who.witnesses),
    )
    return who
