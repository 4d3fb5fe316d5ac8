import pytest

from rules.d100.effects.qualities.damage import Proven, RazorSharp
from rules.d100.effects.registry import read_effect
from rules.d100.ruleset import EffectKind
from tests.rules.scenes import blade, brute, fires, game, gun, pc, strikes

VEX = pc(ws=40, bs=40)


def test_names_are_read_in_any_spelling():
    assert {
        read_effect(EffectKind.QUALITY, name) for name in ("RazorSharp", "razor sharp", "Razor-Sharp")
    } == {RazorSharp()}
    assert {read_effect(EffectKind.QUALITY, name) for name in ("Proven(3)", "proven (3)", "Proven 3")} == {
        Proven(3)
    }


def test_an_unknown_quality_is_left_to_the_gm():
    assert "Left to the GM: Haunted." in fires(VEX, gun("1d10", "Haunted")).rolling(attack=44, damage=5).log


def test_a_charge_with_a_tearing_razor_sharp_blade():
    chainsword = blade("1d10+2", "tearing", "RazorSharp", pen=2)
    blow = strikes(VEX, chainsword, at=brute(armour=5), mode="charge").rolling(attack=44, damage=[2, 7])
    assert (blow.verdict, blow.places, blow.damage, blow.wounds) == ((60, "pass", 3), ["body"], [12], [8])


def test_tearing_drops_a_die_from_each_hit():
    assert fires(VEX, gun("1d10", "Tearing"), mode="semi").rolling(attack=24, damage=[8, 9, 4, 1]).damage == [
        9,
        4,
    ]


@pytest.mark.parametrize(
    ("line", "roll", "wounds"), [("dh2", 44, 3), ("dh2", 34, 5), ("dh1", 24, 3), ("dh1", 14, 5)]
)
def test_razor_sharp_needs_three_degrees_or_two_of_the_old(line, roll, wounds):
    declared = fires(VEX, gun("1d10+3", "Razor Sharp", pen=2), at=brute(armour=4), under=game(line))
    assert declared.rolling(attack=roll, damage=5).wounds == [wounds]


def test_an_aimed_accurate_shot_adds_two_dice():
    shot = fires(VEX, gun("1d10+3", "Accurate"), aim="full").rolling(attack=44, damage=[3, 4, 5])
    assert (shot.verdict, shot.places, shot.damage, shot.wounds) == ((80, "pass", 5), ["body"], [15], [12])


@pytest.mark.parametrize(
    ("line", "roll", "dice"), [("dh2", 75, 1), ("dh2", 65, 2), ("dh2", 5, 3), ("dh1", 55, 1), ("dh1", 45, 2)]
)
def test_accurate_dice_by_degrees(line, roll, dice):
    shot = fires(VEX, gun("1d10", "Accurate"), aim="full", under=game(line)).rolling(attack=roll, damage=9)
    assert shot.damage == [9 * dice]


def test_accurate_dice_need_an_aimed_single_shot_from_a_basic_weapon():
    rifle, pistol = gun("1d10", "Accurate"), gun("1d10", "Accurate", **{"class": "pistol"})
    assert fires(VEX, rifle).rolling(attack=5, damage=9).damage == [9]
    assert fires(VEX, pistol, aim="full").rolling(attack=5, damage=9).damage == [9]
    assert fires(VEX, rifle, aim="full", mode="semi").rolling(attack=5, damage=9).damage == [9, 9, 9]


def test_aiming_an_inaccurate_weapon_gains_nothing():
    assert fires(VEX, gun("1d10", "Inaccurate"), aim="full").needs == 50


def test_a_proven_melta_at_short_range_and_beyond():
    melta = gun("2d10+4", "Melta", "Proven(3)", range=20, pen=6)
    close = fires(VEX, melta, at=brute(armour=14), distance=10).rolling(attack=44, damage=[1, 6])
    assert (close.verdict, close.places, close.damage, close.wounds) == ((60, "pass", 3), ["body"], [13], [8])
    assert fires(VEX, melta, at=brute(armour=14), distance=11).rolling(attack=44, damage=[1, 6]).wounds == [2]


def test_a_lance_adds_its_pen_for_each_degree():
    assert fires(VEX, gun("1d10+3", "Lance", pen=3), at=brute(armour=10)).rolling(
        attack=44, damage=5
    ).wounds == [4]


@pytest.mark.parametrize(("rating", "wounds"), [(1, 4), (9, 6)])
def test_felling_takes_only_unnatural_toughness_and_only_for_the_hit(rating, wounds):
    shot = fires(VEX, gun("1d10+3", f"Felling ({rating})"), at=brute(unnatural={"t": 3})).rolling(
        attack=44, damage=6
    )
    assert (shot.wounds, shot.target.unnatural) == ([wounds], {"t": 3})


@pytest.mark.parametrize("doubler", ["Melta", "Razor Sharp"])
@pytest.mark.parametrize("order", [1, -1])
def test_pen_is_added_to_before_it_is_doubled_however_the_qualities_are_listed(doubler, order):
    plasma = gun("10", *[doubler, "Maximal"][::order], pen=3)
    shot = fires(VEX, plasma, at=brute(armour=12), band="short", maximal=True).rolling(attack=44, damage=5)
    assert shot.wounds == [15 - (12 - (3 + 2) * 2) - 3]


def test_a_hit_that_does_not_wound_still_concusses_but_does_not_shock():
    shot = fires(VEX, gun("3", "Shocking", "Concussive")).rolling(attack=44, concussive=45)
    assert (shot.asked[-1], shot.target.conditions, shot.target.fatigue) == ("concussive", {"stunned": 2}, 0)
