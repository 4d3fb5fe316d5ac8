"""The house rules that a campaign can switch on, and the usual sets of them."""

from enum import StrEnum
from typing import Self

from rules.record import Record

MOOKS, MALICE, OUR_OWN = "Mooks and Wounds", "Malice", "Our own"


class HouseRule(Record, frozen=True):
    name: str
    summary: str
    source: str = OUR_OWN


class Switch(StrEnum):
    """Each is its key, its name, a summary and any source. Campaigns store the key, so never change one."""

    rule: HouseRule

    def __new__(cls, key: str, *about: str) -> Self:
        switch = str.__new__(cls, key)
        switch._value_, switch.rule = key, HouseRule(*about)
        return switch

    MOOK_ASSIST = "mook_assist", "Mooks assist an attack", "Each helping Troop adds to hit and damage.", MOOKS
    FURY_OF_THE_MOOK = (
        "fury_of_the_mook",
        "Fury of the Mook",
        "On a natural 10, a Troop's degrees replace its weapon's modifier.",
        MOOKS,
    )
    PC_ASSIST = "pc_assist", "PCs assist an attack", "Two PCs may add their skill to a third's.", MOOKS
    STARTING_WOUNDS = "starting_wounds", "Starting Wounds", "More Wounds, which grow with Toughness.", MOOKS
    NO_TOUGHNESS_SOAK = (
        "no_toughness_soak",
        "Toughness does not soak",
        "Only armour, Unnatural Toughness and Daemonic stop a weapon.",
        MOOKS,
    )
    ADVERSARY_WOUNDS = (
        "adversary_wounds",
        "Adversaries' Wounds",
        "An NPC's Wounds can be raised by size.",
        MOOKS,
    )
    PRIMITIVE_RATINGS = (
        "primitive_ratings",
        "Primitive ratings",
        "An unrated Primitive weapon gets a cap on its dice.",
        MOOKS,
    )
    FATE_AFTERMATHS = (
        "fate_aftermaths",
        "Three ways to burn Fate",
        "The player picks how they survive.",
        MALICE,
    )
    TROOPS = "troops", "Troops", "Troops die at 0 Wounds or to Righteous Fury, and can inflict it.", MALICE
    FEAR_ONCE = "fear_once", "Fear, once a kind", "One test for each kind of horror in an encounter.", MALICE
    COMRADES = "comrades", "Comrade units", "Two or three NPCs fight as one, with pooled Wounds.", MALICE
    BACKS_TO_THE_WALL = "backs_to_the_wall", "Backs to the wall", "The badly hurt fight harder in melee."


HOUSE_RULES = {switch: switch.rule for switch in Switch}


class Preset(Record, frozen=True):
    name: str
    summary: str
    switches: frozenset[Switch]


def all_of(*sources: str) -> frozenset[Switch]:
    return frozenset(switch for switch in Switch if switch.rule.source in sources)


PRESETS = {
    "printed": Preset("As printed", "No house rules.", frozenset()),
    "mooks": Preset(MOOKS, "Dangerous mooks, and more Wounds in place of soak.", all_of(MOOKS)),
    "malice": Preset(MALICE, "Brittle Troops, comrade units, and three ways to burn Fate.", all_of(MALICE)),
    "everything": Preset("Everything", "Both Mooks and Wounds, and Malice.", all_of(MOOKS, MALICE)),
}
IN_A_PRESET = frozenset(switch for preset in PRESETS.values() for switch in preset.switches)


def imbalance(switches: frozenset[Switch]) -> str:
    """A warning, where only one of two rules that balance each other is on."""
    more_wounds, no_soak = Switch.STARTING_WOUNDS in switches, Switch.NO_TOUGHNESS_SOAK in switches
    if more_wounds == no_soak:
        return ""
    result = "very hard to bring down" if more_wounds else "very frail"
    return (
        f"Starting Wounds and Toughness does not soak balance each other. With only one on, PCs are {result}."
    )
