"""Distances, counts and multiples that the GM has changed. Unless it says so, Vex needs 50 and rolls 14."""

import pytest

from rules.d100.character.bonuses import Movement, movement
from rules.d100.mind.psychic import strengths
from rules.record import Refused
from tests.rules.odds.test_attack_odds_agree import assert_matches_the_procedure
from tests.rules.scenes import brute, fires, game, gun, pc, strikes

VEX = pc(ws=40, bs=40)
RANGES = game(point_blank_metres=3, short_percent=25, long_past=1, extreme_past=2, too_far_past=5)


@pytest.mark.parametrize(
    ("metres", "modifier"),
    [(3, 30), (4, 10), (25, 10), (26, 0), (100, 0), (101, -10), (200, -10), (201, -30), (500, -30)],
)
def test_the_edges_of_the_range_bands(metres, modifier):
    assert fires(VEX, distance=metres, under=RANGES).needs == 50 + modifier


@pytest.mark.parametrize(("rules", "reach"), [(RANGES, 500), (game(too_far_past=1), 100)])
def test_the_longest_shot(rules, reach):
    with pytest.raises(Refused, match=f"reaches {reach} m"):
        fires(VEX, distance=reach + 1, under=rules).rolling()


@pytest.mark.parametrize(
    ("changes", "quality", "manner", "damage", "ammo"),
    [
        ({"semi_degrees": 1}, "", {"mode": "semi"}, [6, 6, 6], 27),  # 4 degrees, and a rate of 3
        ({"full_degrees": 2}, "", {"mode": "full"}, [6, 6], 20),  # 3 degrees
        ({"storm_times": 3}, "Storm", {}, [6, 6, 6], 27),
        ({"twin_linked_from": 8, "twin_linked_rounds": 3}, "Twin-Linked", {}, [6], 27),  # 7 degrees
        ({"accurate_dice": 1}, "Accurate", {"aim": "half"}, [12], 29),
        ({"accurate_degrees": 1, "accurate_dice": 5}, "Accurate", {"aim": "half"}, [36], 29),
        ({"maximal_dice": 2, "maximal_rounds": 5}, "Maximal", {"maximal": True}, [18], 25),
        ({"scatter_adds_hits": True, "scatter_degrees": 4}, "Scatter", {"distance": 1}, [6, 6, 6], 29),
    ],
)
def test_hits_dice_and_rounds(changes, quality, manner, damage, ammo):
    shot = fires(VEX, gun("1d10", quality), under=game(**changes), **manner).rolling(attack=14, damage=6)
    assert (shot.damage, shot.weapon.ammo) == (damage, ammo)


def test_suppressing_fire_by_the_degree():
    burst = fires(VEX, mode="suppress_full", under=game(suppressing_degrees=1))
    assert len(burst.rolling(attack=4, damage=6, pinning=1).hits) == 3


@pytest.mark.parametrize(
    ("quality", "change"), [("Melta", "melta_times"), ("Razor Sharp", "razor_sharp_times")]
)
def test_pen_trebled(quality, change):
    shot = fires(VEX, gun("10", quality, pen=2), at=brute(armour=8), band="short", under=game(**{change: 3}))
    assert shot.rolling(attack=14).wounds == [10 - (8 - 6) - 3]


def test_a_longer_recharge_and_a_worse_shock():
    rules = game(recharge_rounds=3, shocking_fatigue=2)
    shot = fires(VEX, gun("10", "Recharge", "Shocking"), under=rules).rolling(attack=14, shocking=31)
    assert (shot.weapon.recharges_in, shot.target.fatigue) == (4, 2)


@pytest.mark.parametrize(("mode", "tests"), [("swift", 3), ("lightning", 4)])
def test_more_separate_blows(mode, tests):
    flurry = strikes(VEX, mode=mode, under=game("rt", swift_blows=3, lightning_blows=4))
    assert flurry.rolling(attack=90).asked == ["attack"] * tests


def test_movement_and_pushing():
    rules = game(full_move=3, charge_move=4, run_move=8, most_pushed=2)
    assert movement(rules, pc(ag=30)) == Movement(half=3, full=9, charge=12, run=24)
    assert [each.rating for each in strengths(rules, pc(psy_rating=2))] == [1, 2, 3, 4]


@pytest.mark.parametrize("quality", ["Storm", "Twin-Linked", "Melta", "Razor Sharp"])
def test_the_exact_odds_follow_the_changes(quality):
    rules = game(semi_degrees=3, storm_times=3, twin_linked_from=4, melta_times=4, razor_sharp_times=3)
    weapon, target = gun("6", quality, pen=1, rof="S/2/-"), brute(armour=4, reacts="never")
    burst = fires(VEX, weapon, at=target, mode="semi", band="short", under=rules)
    assert_matches_the_procedure(burst.attack, {})
