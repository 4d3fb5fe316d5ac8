"""Every quality in every line."""

import pytest

from rules.d100.attack.reaction import reactions
from rules.d100.effects.effect import TabledQuality
from rules.d100.effects.registry import every_effect, read_effect
from rules.d100.ruleset import EffectKind
from tests.rules.scenes import ALL_LINES, OLD_LINES, blade, brute, fires, game, gun, pc, strikes

VEX = pc(ws=40, bs=40, weapons=[])


NO_MORE = {}


def level(line, **changes):
    """No modifier for any mode and no swapped dice, so that every line starts from a target of 40."""
    return game(line, single=0, semi=0, full=0, swap_die=False, **changes)


def seen(line, quality, *, melee=False, rolls=None, old_rolls=NO_MORE, target=None, holds=False, **manner):
    """1d10+3, Pen 2, on armour 4 and TB 3. The roll of 14 is 2 old degrees, 3 in bc and ow, 4 in dh2."""
    weapon = (blade if melee else gun)("1d10+3", *([] if holds else [quality]), pen=2)
    victim = brute(armour=4, weapons=[blade("1d10", quality)] if holds else [blade()], **target or {})
    declared = (strikes if melee else fires)(VEX, weapon, at=victim, under=level(line), **manner)
    given = {"attack": 14, "damage": 6} | (rolls or {}) | (old_rolls if line in OLD_LINES else {})
    shot = declared.rolling(**{name: faces for name, faces in given.items() if faces})
    parry = reactions(declared.attack).get("parry")
    return {
        "needs": declared.needs,
        "wounds": shot.wounds,
        "ammo": shot.weapon.ammo,
        "jammed": shot.weapon.jammed,
        "recharges_in": shot.weapon.recharges_in,
        "burned": shot.attacker.damage,
        "lost": shot.target.damage,
        "fatigue": shot.target.fatigue,
        "conditions": shot.target.conditions,
        "others": [who.damage for who in shot.caught],
        "parry": parry and parry.sum.total,
    }


MISS = {"damage": None}
GUARD = {"melee": True, "target": {"skills": {"parry": 0}}}
IMPORTERS = GUARD | {"holds": True}
# The quality, the scene, what follows, and where a line differs. Without it: needs 40, does 4 wounds.
TABLE = [
    ("Accurate", {"aim": "half"}, {"needs": 60, "wounds": [16]}, {}),
    ("Inaccurate", {"aim": "full"}, {"needs": 40}, {}),
    (
        "Reliable",
        {"rolls": MISS | {"attack": 99}, "old_rolls": {"jam": 9}},
        {"jammed": False, "ammo": 29},
        {},
    ),
    ("Unreliable", {"rolls": MISS | {"attack": 91}}, {"jammed": True, "ammo": 30}, {}),
    ("Tearing", {"rolls": {"damage": [2, 8]}}, {"wounds": [6]}, {}),
    ("Proven (8)", {}, {"wounds": [6]}, {}),
    ("Primitive (5)", {}, {"wounds": [3]}, {}),
    ("Razor Sharp", {}, {"wounds": [6]}, {}),
    ("Melta", {"band": "short"}, {"wounds": [6]}, {}),
    (
        "Lance",
        {"cover": 9},
        {"wounds": [0]},
        {"bc": {"wounds": [1]}, "ow": {"wounds": [1]}, "dh2": {"wounds": [3]}},
    ),
    ("Felling (2)", {"target": {"unnatural": {"t": 2}}}, {"wounds": [4]}, {}),
    ("Storm", {}, {"wounds": [4, 4], "ammo": 28}, {}),
    ("Twin-Linked", {}, {"needs": 60, "wounds": [4, 4], "ammo": 28}, {}),
    (
        "Scatter",
        {"band": "point_blank", "rolls": {"attack": 44}},
        {"needs": 70, "wounds": [4, 4]},
        {"dh2": {"needs": 80, "wounds": [7]}},
    ),
    ("Blast (3)", {"caught": [pc("Bram")]}, {"wounds": [4], "others": [6]}, {}),
    ("Spray", {"rolls": {"attack": None, "spray": 31}}, {"wounds": [4], "ammo": 29}, {}),
    (
        "Flame",
        {"rolls": {"flame": 31}, "old_rolls": {"attack": None, "spray": 31}},
        {"conditions": {"on_fire": 0}},
        {},
    ),
    (
        "Toxic (1)",
        {"rolls": {"toxic": 21, "toxic_damage": 8}, "round": 0},
        {"lost": 9},
        {line: {"lost": 12} for line in OLD_LINES},
    ),
    (
        "Shocking",
        {"rolls": {"shocking": 55}, "old_rolls": {"shocking": 71}},
        {"conditions": {"stunned": 2}, "fatigue": 1},
        {line: {"fatigue": 0} for line in OLD_LINES},
    ),
    (
        "Concussive (2)",
        {"rolls": {"concussive": 35}},
        {"conditions": {"stunned": 3, "prone": 0}},
        {line: {"conditions": {"stunned": 1 if line == "dw" else 2, "prone": 0}} for line in OLD_LINES},
    ),
    ("Snare (1)", {"rolls": {"snare": 21}}, {"conditions": {"snared": 0}}, {}),
    ("Crippling (2)", {}, {"conditions": {"crippled": 0}}, {}),
    ("Overheats", {"rolls": MISS | {"attack": 91, "overheat": 5}}, {"burned": 5, "ammo": 29}, {}),
    ("Recharge", {}, {"recharges_in": 2}, {}),
    ("Maximal", {"maximal": True}, {"wounds": [12], "ammo": 27, "recharges_in": 2}, {}),
    ("Defensive", IMPORTERS, {"parry": 45}, {}),
    ("Defensive", {"melee": True}, {"needs": 30}, {}),
    ("Balanced", IMPORTERS, {"parry": 40}, {}),
    ("Unbalanced", IMPORTERS, {"parry": 20}, {}),
    ("Unwieldy", IMPORTERS, {"parry": None}, {}),
    ("Flexible", GUARD, {"parry": None}, {}),
]


@pytest.mark.parametrize("line", ALL_LINES)
@pytest.mark.parametrize(("quality", "scene", "follows", "by_line"), TABLE, ids=[row[0] for row in TABLE])
def test_a_quality(line, quality, scene, follows, by_line):
    expected, found = follows | by_line.get(line, {}), seen(line, quality, **scene)
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("line", ALL_LINES)
def test_vengeful(line):
    fury = {"confirm": 40, "fury_damage": 2} if line in OLD_LINES else {}
    shot = fires(VEX, gun("1d10", "Vengeful (6)"), at=brute(armour=3), under=level(line))
    assert shot.rolling(attack=14, damage=6, **fury).wounds == [2 if fury else 1]


def test_the_table_leaves_no_quality_out():
    walked = {
        type(read_effect(EffectKind.QUALITY, name)) for name in ("Vengeful", *(row[0] for row in TABLE))
    }
    assert walked == {each for each in every_effect() if issubclass(each, TabledQuality)}


@pytest.mark.parametrize(("capped", "ammo", "hits"), [(False, 30, 4), (True, 30, 3), (False, 3, 3)])
def test_storm_stops_at_the_rounds_left_and_by_setting_at_the_rate_of_fire(capped, ammo, hits):
    burst = fires(VEX, gun("1d10", "Storm", ammo=ammo), mode="semi", under=level("dh2", storm_capped=capped))
    shot = burst.rolling(attack=24, damage=4)
    assert (len(shot.hits), shot.weapon.ammo) == (hits, max(0, ammo - 6))


def test_accurate_adds_d10s_to_a_weapon_of_d5s():
    shot = fires(VEX, gun("1d5", "Accurate"), aim="full").rolling(attack=44, damage=5, extra_damage=[8, 9])
    assert shot.damage == [22]


def test_toxic_needs_a_wound_and_a_failed_test():
    assert fires(VEX, gun("1d10", "Toxic")).rolling(attack=44, damage=3).target.damage == 0
    assert fires(VEX, gun("1d10", "Toxic"), round=0).rolling(attack=44, damage=5, toxic=30).target.damage == 2
