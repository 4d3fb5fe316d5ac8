import pytest

from rules.record import Refused
from tests.rules.scenes import blade, fires, game, gun, pc, strikes

VEX = pc(ws=40, bs=40, s=45)


def test_a_die_of_one_is_swapped_for_six_degrees():
    shot = fires(VEX).rolling(attack=4, damage=1, swap_die=True)
    assert (shot.result.degrees, shot.places, shot.damage, shot.wounds) == (6, ["body"], [9], [6])


def test_only_the_lowest_die_of_a_burst_is_swapped():
    assert fires(VEX, mode="semi").rolling(attack=4, damage=[3, 1, 2], swap_die=True).damage == [6, 8, 5]


@pytest.mark.parametrize(
    ("line", "damage"), [("dh1", 4), ("rt", 6), ("dw", 6), ("bc", 8), ("ow", 8), ("dh2", 9)]
)
def test_every_line_but_the_first_allows_the_swap(line, damage):
    habitual = pc(bs=40, swaps_die=True)
    assert fires(habitual, under=game(line)).rolling(attack=4, damage=1).damage == [damage]


def test_a_swap_that_gains_nothing_is_not_offered():
    assert "swap_die" not in fires(VEX).rolling(attack=4, damage=6).asked


def test_a_die_swapped_for_ten_degrees_is_no_natural_ten():
    shot = fires(pc(bs=80)).rolling(attack=4, damage=1, swap_die=True)
    assert shot.damage == [13]
    assert "Fury" not in shot.log


def test_melee_and_thrown_weapons_add_strength_and_guns_do_not():
    assert strikes(VEX, blade("1d10+3")).rolling(attack=44, damage=5).damage == [12]
    assert fires(VEX, gun(**{"class": "thrown"})).rolling(attack=44, damage=5).damage == [12]
    assert fires(VEX).rolling(attack=44, damage=5).damage == [8]


def test_fixed_damage_rolls_nothing():
    assert fires(VEX, gun("7")).rolling(attack=44).wounds == [4]


def test_a_d10_cannot_show_eleven():
    with pytest.raises(Refused, match="A d10 cannot show 11"):
        fires(VEX).rolling(attack=44, damage=11)
