"""Qualities that differ by line, or outlast the attack. Vex has WS and BS 40, and all else is 30."""

import random

import pytest

from rules.d100.actions.catalogue import READY_ACTIONS
from rules.d100.actions.scene import Scene
from rules.d100.actions.upkeep import end_fight, end_turn
from rules.d100.effects.in_play import sprays
from rules.d100.odds.attack import attack_odds
from rules.odds.sampling import Sampler
from rules.record import Refused
from tests.rules.odds.test_attack_odds_agree import assert_matches_the_procedure
from tests.rules.scenes import DH2, blade, brute, fires, game, gun, pc, play, strikes

VEX, RT = pc(ws=40, bs=40), game("rt")


def test_accurates_dice_set_off_fury_only_in_the_old_lines():
    rifle = gun("1d10", "Accurate")
    assert fires(VEX, rifle, aim="half").rolling(attack=43, damage=[4, 10]).wounds == [11]
    assert (
        "fury_effect" in fires(VEX, rifle, aim="half").rolling(attack=43, damage=[10, 4], fury_effect=1).asked
    )
    assert (
        "confirm"
        in fires(VEX, rifle, aim="half", under=RT).rolling(attack=33, damage=[4, 10], confirm=99).asked
    )


def test_the_odds_know_that_accurates_dice_are_calm():
    shot = fires(VEX, gun("1d2", "Accurate"), at=brute(armour=12), aim="half", under=game(accurate_dice=1))
    assert_matches_the_procedure(shot.attack, {})


@pytest.mark.parametrize(("die", "jammed", "ammo"), [(9, False, 29), (10, True, 30)])
def test_an_old_reliable_jam_stands_only_on_a_ten(die, jammed, ammo):
    declared = fires(VEX, gun("1d10", "Reliable"), under=RT)
    shot = declared.rolling(attack=96, jam=die)
    assert (shot.weapon.jammed, shot.weapon.ammo) == (jammed, ammo)
    assert attack_odds(declared.attack, {}, Sampler(random.random)).chances["jam"] == pytest.approx(0.005)


def test_a_spray_jams_on_a_nine_and_ends_at_its_range():
    flamer = gun("1d10", "Spray", range=20)
    shot = fires(VEX, flamer, distance=20).rolling(spray=90, damage=9)
    assert (shot.hits, shot.weapon.jammed, shot.weapon.ammo) == ((), True, 30)
    assert fires(VEX, gun("1d10", "Spray", "Reliable")).rolling(spray=90, damage=9).wounds == [6]
    with pytest.raises(Refused, match="ends at 20 m"):
        fires(VEX, flamer, distance=21).rolling()


def test_an_old_flamer_sprays_but_a_burning_blade_or_a_fire_bomb_does_not():
    weapons = (gun("1d10", "Flame"), blade("1d10", "Flame"), gun("1d10", "Flame", "Blast (3)"))
    assert [sprays(fires(VEX, each, under=RT).attack) for each in weapons] == [True, False, False]


@pytest.mark.parametrize(("damage", "conditions"), [(3, {}), (4, {"prone": 0})])
def test_concussive_knocks_down_when_the_damage_exceeds_sb(damage, conditions):
    shot = fires(VEX, gun("1d10", "Concussive")).rolling(attack=44, damage=damage, concussive=30)
    assert shot.target.conditions == conditions


def test_deathwatchs_concussive_goes_by_the_attacks_degrees():
    shot = fires(VEX, gun("3", "Concussive"), under=game("dw")).rolling(attack=14, concussive=90)
    assert (shot.question("concussive").sum.total, shot.target.conditions) == (10, {"stunned": 1})


@pytest.mark.parametrize(("answers", "burned"), [({"drop": True}, 0), ({"overheat": 5}, 2)])
def test_an_overheating_weapon_never_jams_may_be_dropped_and_sits_out_a_round(answers, burned):
    shot = fires(VEX, gun("1d10", "Overheat", "Unreliable")).rolling(attack=97, **answers)
    assert (shot.weapon.jammed, shot.weapon.recharges_in, shot.attacker.damage) == (False, 2, burned)


def test_toxic_waits_for_the_end_of_the_victims_turn():
    poisoned = fires(VEX, gun("5", "Toxic (1)")).rolling(attack=44).target
    after = play(end_turn(DH2, poisoned), toxic=21, toxic_damage=8).outcome
    assert (poisoned.damage, after.damage, after.conditions) == (2, 2 + 5, {})


def test_poison_is_still_owed_when_the_fight_ends():
    poisoned = play(end_fight(DH2, fires(VEX, gun("5", "Toxic (1)")).rolling(attack=44).target)).outcome
    (after,) = play(READY_ACTIONS["resist-poison"].play(Scene(rules=DH2, actor=poisoned)), toxic=20).outcome
    assert (after.damage, after.conditions) == (2, {})


def test_old_toxic_is_harder_for_each_wound_and_ignores_toughness():
    shot = fires(VEX, gun("5", "Toxic"), under=RT).rolling(attack=34, toxic=21, toxic_damage=8)
    assert (shot.question("toxic").sum.total, shot.target.damage) == (20, 2 + 8)


def test_old_shocking_is_resisted_by_armour_and_stuns_for_half_the_wounds():
    shot = fires(VEX, gun("10", "Shocking"), at=brute(armour=2), under=RT).rolling(attack=34, shocking=51)
    assert (shot.question("shocking").sum.total, shot.target.conditions) == (50, {"stunned": 3})


@pytest.mark.parametrize(("band", "wounds"), [("normal", 5), ("long", 1)])
def test_old_scatter_meets_double_armour_from_afar(band, wounds):
    shot = fires(VEX, gun("12", "Scatter"), at=brute(armour=4), band=band, under=RT)
    assert shot.rolling(attack=24).wounds == [wounds]


def test_primitive_armour_is_not_doubled():
    mail = {"name": "Mail", "kind": "armour", "armour": {"body": 3}}
    targets = (
        brute(gear=[mail]),
        brute(gear=[mail | {"primitive": True}]),
        brute(gear=[mail | {"primitive": True}], armour=2),
        brute(armour=3, traits=["Primitive armour"]),
    )
    blows = [strikes(VEX, blade("10", "Primitive"), at=each, under=RT) for each in targets]
    assert [blow.rolling(attack=34).wounds for blow in blows] == [[4], [7], [6], [7]]
    assert_matches_the_procedure(blows[1].attack, {})


def test_a_snares_rating_hinders_the_escape():
    snared = fires(VEX, gun("0", "Snare (2)")).rolling(attack=44, snare=11).target
    assert READY_ACTIONS["unsnare"].method.trial(Scene(rules=DH2, actor=snared)).sum.total == 10


def test_maximal_reaches_further_and_blasts_wider():
    plasma = gun("1d10", "Maximal", "Blast (1)", range=90)
    assert [fires(VEX, plasma, distance=50, maximal=on).needs for on in (False, True)] == [50, 60]
    assert "blast reaches 3 m" in fires(VEX, plasma, maximal=True).rolling(attack=90).log


@pytest.mark.parametrize(
    ("attacker", "quality", "manner", "wounds"),
    [
        (VEX, "Toxic", {}, 3),
        (VEX, "Sanctified", {}, 7),
        (VEX, "Force", {}, 7),
        (VEX, "", {"psychic": True}, 7),
        (pc(bs=40, daemonic=1), "", {}, 7),
    ],
)
def test_what_daemonic_does_not_stop(attacker, quality, manner, wounds):
    shot = fires(attacker, gun("10", quality), at=brute(daemonic=4), **manner).rolling(attack=44)
    assert (shot.wounds, shot.target.conditions) == ([wounds], {})
