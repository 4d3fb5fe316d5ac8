"""The house rules that a campaign can switch on, and the usual sets of them."""

from enum import StrEnum

from rules.record import Record


class Switch(StrEnum):
    MOOK_ASSIST = "mook_assist"
    FURY_OF_THE_MOOK = "fury_of_the_mook"
    PC_ASSIST = "pc_assist"
    STARTING_WOUNDS = "starting_wounds"
    NO_TOUGHNESS_SOAK = "no_toughness_soak"
    ADVERSARY_WOUNDS = "adversary_wounds"
    PRIMITIVE_RATINGS = "primitive_ratings"
    FATE_AFTERMATHS = "fate_aftermaths"
    TROOPS = "troops"
    FEAR_ONCE = "fear_once"
    COMRADES = "comrades"


class HouseRule(Record, frozen=True):
    name: str
    summary: str
    source: str


MOOKS, MALICE = "Mooks and Wounds", "Malice"

HOUSE_RULES = {
    Switch.MOOK_ASSIST: HouseRule(
        "Mooks assist an attack", "Each helping Troop adds to hit and damage.", MOOKS
    ),
    Switch.FURY_OF_THE_MOOK: HouseRule(
        "Fury of the Mook", "On a natural 10, a Troop's degrees replace its weapon's modifier.", MOOKS
    ),
    Switch.PC_ASSIST: HouseRule("PCs assist an attack", "Two PCs may add their skill to a third's.", MOOKS),
    Switch.STARTING_WOUNDS: HouseRule("Starting Wounds", "More Wounds, which grow with Toughness.", MOOKS),
    Switch.NO_TOUGHNESS_SOAK: HouseRule(
        "Toughness does not soak", "Only armour, Unnatural Toughness and Daemonic stop a weapon.", MOOKS
    ),
    Switch.ADVERSARY_WOUNDS: HouseRule(
        "Adversaries' Wounds", "An NPC's Wounds can be raised by size.", MOOKS
    ),
    Switch.PRIMITIVE_RATINGS: HouseRule(
        "Primitive ratings", "An unrated Primitive weapon gets a cap on its dice.", MOOKS
    ),
    Switch.FATE_AFTERMATHS: HouseRule(
        "Three ways to burn Fate", "The player picks how they survive.", MALICE
    ),
    Switch.TROOPS: HouseRule(
        "Troops", "Troops die at 0 Wounds or to Righteous Fury, and can inflict it.", MALICE
    ),
    Switch.FEAR_ONCE: HouseRule(
        "Fear, once a kind", "One test for each kind of horror in an encounter.", MALICE
    ),
    Switch.COMRADES: HouseRule(
        "Comrade units", "Two or three NPCs fight as one, with pooled Wounds.", MALICE
    ),
}


class Preset(Record, frozen=True):
    name: str
    summary: str
    switches: frozenset[Switch]


def _all_of(source: str) -> frozenset[Switch]:
    return frozenset(switch for switch, rule in HOUSE_RULES.items() if rule.source == source)


PRESETS = {
    "printed": Preset("As printed", "No house rules.", frozenset()),
    "mooks": Preset(MOOKS, "Dangerous mooks, and more Wounds in place of soak.", _all_of(MOOKS)),
    "malice": Preset(MALICE, "Brittle Troops, comrade units, and three ways to burn Fate.", _all_of(MALICE)),
    "everything": Preset("Everything", "Both sets of house rules.", frozenset(Switch)),
}


def imbalance(switches: frozenset[Switch]) -> str:
    """A warning, where only one of two rules that balance each other is on."""
    more_wounds, no_soak = Switch.STARTING_WOUNDS in switches, Switch.NO_TOUGHNESS_SOAK in switches
    if more_wounds == no_soak:
        return ""
    result = "very hard to bring down" if more_wounds else "very frail"
    return (
        f"Starting Wounds and Toughness does not soak balance each other. With only one on, PCs are {result}."
    )
