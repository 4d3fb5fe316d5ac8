import pytest

from rules.record import Refused
from tests.rules.scenes import brute, fires, game, gun, pc, strikes

ASSIST = game("dh2", "pc_assist")
FRIENDS = [pc("Orla", bs=42, ws=25), pc("Tam", bs=37, ws=51)]


def test_two_friends_add_twenty_to_hit_and_seven_to_damage():
    declared = fires(pc(bs=40), gun("1d10+5", pen=4), at=brute(t=40, armour=6), helpers=FRIENDS, under=ASSIST)
    shot = declared.rolling(attack=55, damage=4)
    assert (shot.verdict, shot.places, shot.damage, shot.wounds) == ((70, "pass", 3), ["body"], [16], [10])


def test_they_add_to_every_hit():
    shot = fires(pc(bs=40), mode="semi", helpers=FRIENDS, under=ASSIST).rolling(attack=44, damage=[4, 5])
    assert shot.damage == [14, 15]


def test_in_melee_it_is_weapon_skill_on_top_of_ganging_up_and_double_team():
    declared = strikes(pc(talents=["Double Team"]), helpers=FRIENDS[1:], ganging_up=2, under=ASSIST)
    blow = declared.rolling(attack=44, damage=5)
    assert (blow.result.target_number, blow.damage) == (70, [5 + 3 + 5])


def test_a_third_friend_is_one_too_many():
    with pytest.raises(Refused, match="At most 2 PCs"):
        fires(pc(bs=40), helpers=[*FRIENDS, pc("Zed")], under=ASSIST).rolling(attack=55, damage=4)


def test_the_mooks_switch_does_not_help_pcs():
    with pytest.raises(Refused, match="“PCs assist an attack” is off"):
        fires(pc(), helpers=FRIENDS, under=game("dh2", "mook_assist")).rolling(attack=55, damage=4)
