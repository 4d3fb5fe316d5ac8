import pytest

from tests.rules.scenes import NEW_LINES, OLD_LINES, brute, elite, fires, game, gun, master, pc, troop

VEX = pc(bs=40)
MOOK = troop(bs=60)  # needs 70, so a roll of 34 is 5 degrees
MOOKS_FURY, BOTH = game("dh2", "fury_of_the_mook"), game("dh2", "fury_of_the_mook", "troops")


@pytest.mark.parametrize("line", NEW_LINES)
def test_new_fury_that_cannot_get_through_does_one_wound(line):
    shot = fires(VEX, at=brute(wounds=20, armour=12), under=game(line)).rolling(attack=44, damage=10)
    assert (shot.wounds, shot.target.wounds_left) == ([1], 19)


@pytest.mark.parametrize("attacker", [VEX, elite(bs=40), master(bs=40)], ids=str)
def test_new_fury_that_wounds_adds_an_effect_but_no_critical_damage(attacker):
    shot = fires(attacker).rolling(attack=44, damage=10, fury_effect=2)
    assert "Impact critical 2, body." in shot.log
    assert (shot.wounds, shot.target.critical) == ([10], 0)


def test_a_furious_hit_that_the_gm_rules_harmless_has_no_effect():
    assert fires(VEX).rolling({"ruling.wounds": 0}, attack=44, damage=10).target == brute()


def test_black_crusade_calls_it_zealous_hatred():
    assert "Zealous Hatred!" in fires(VEX, under=game("bc")).rolling(attack=44, damage=10, fury_effect=1).log


@pytest.mark.parametrize("line", OLD_LINES)
def test_old_fury_is_confirmed_and_goes_on_with_each_ten(line):
    shot = fires(VEX, under=game(line)).rolling(attack=34, damage=10, confirm=20, fury_damage=[10, 4])
    assert (shot.places, shot.damage, shot.wounds) == (["body"], [27], [24])


def test_old_fury_that_is_not_confirmed_adds_nothing_and_cannot_jam():
    shot = fires(VEX, under=game("dh1")).rolling(attack=34, damage=10, confirm=99)
    assert (shot.damage, shot.weapon.jammed) == ([13], False)


def test_as_printed_a_troops_ten_is_only_a_ten():
    shot = fires(MOOK).rolling(attack=34, damage=10)
    assert shot.damage == [13]
    assert "Fury" not in shot.log


def test_under_malice_a_troop_has_righteous_fury():
    shot = fires(MOOK, under=game("dh2", "troops")).rolling(attack=34, damage=10, fury_effect=1)
    assert "Righteous Fury!" in shot.log


def test_fury_of_the_mook_counts_once_however_many_tens():
    assert fires(MOOK, gun("2d10+3"), under=MOOKS_FURY).rolling(attack=34, damage=[10, 10]).damage == [25]


def test_fury_of_the_mook_leaves_strength_alone():
    sword = gun("1d10+1", **{"class": "melee"})
    assert fires(troop(ws=60, s=40), sword, under=MOOKS_FURY).rolling(attack=34, damage=10).damage == [
        10 + 5 + 4
    ]


def test_only_mooks_have_it():
    assert fires(elite(bs=60), under=MOOKS_FURY).rolling(attack=34, damage=10, fury_effect=1).damage == [13]


def test_with_both_furies_the_mooks_is_the_default():
    shot = fires(MOOK, under=BOTH).rolling(attack=34, damage=10)
    assert (shot.damage, shot.question("fury").seat) == ([15], "gm")
    assert "Righteous" not in shot.log


def test_the_gm_may_take_righteous_fury_instead():
    shot = fires(MOOK, under=BOTH).rolling(attack=34, damage=10, fury="righteous", fury_effect=1)
    assert shot.damage == [13]
    assert "Righteous Fury!" in shot.log


def test_a_vengeful_nine_is_righteous_fury_but_not_the_mooks():
    vengeful = gun("1d10+3", "Vengeful (9)")
    assert fires(MOOK, vengeful, under=MOOKS_FURY).rolling(attack=34, damage=9).damage == [12]
    assert (
        "Righteous Fury!" in fires(MOOK, vengeful, under=BOTH).rolling(attack=34, damage=9, fury_effect=1).log
    )
