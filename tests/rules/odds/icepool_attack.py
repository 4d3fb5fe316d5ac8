"""Attacks as an icepool user would write them, from the rules and not from our code.

Dark Heresy 2 with no house rules, at normal range: a Troop, who has no Fury, fires at a target that has
the same armour all over and does not Dodge.
"""

import re

from icepool import d

TO_HIT = {"single": 10, "semi": 0, "full": -10}


def attack(setup):
    """The chance of each number of wounds, for a case's setup."""
    weapon, target, mode = setup["weapon"], setup["target"], setup.get("mode", "single")
    count, sides, modifier = map(int, re.fullmatch(r"(\d+)d(\d+)([+-]\d+)", weapon["damage"]).groups())
    _, semi, full = weapon["rof"].split("/")
    needs = setup["attacker"]["bs"] + TO_HIT[mode]
    jams_from = 96 if mode == "single" else 94

    def hits(roll):
        if roll > max(1, needs) or roll >= jams_from:
            return 0
        further = max(0, needs // 10 - roll // 10)
        if mode == "single":
            return 1
        return min(1 + further // 2, int(semi)) if mode == "semi" else min(1 + further, int(full))

    dice = (
        d(sides).highest(count + 1, count) if "Tearing" in weapon.get("qualities", ()) else count @ d(sides)
    )
    armour = max(0, target.get("armour", {}).get("body", 0) + setup.get("cover", 0) - weapon.get("pen", 0))
    a_hit = (dice + (modifier - armour - target.get("t", 30) // 10)).clip(0, None)
    wounds = d(100).map(hits) @ a_hit
    throws = wounds.denominator()
    return {value: ways / throws for value, ways in wounds.items()}
