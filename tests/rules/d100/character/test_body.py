import pytest

from rules.d100.character.body import Location, first_location, locations
from tests.rules.scenes import brute, fires, pc


@pytest.mark.parametrize(
    ("rolls", "place"),
    [
        ((10, 1), "head"),
        ((11, 2), "right_arm"),
        ((12, 3), "left_arm"),
        ((13, 7), "body"),
        ((17, 58), "right_leg"),
        ((68, 100), "left_leg"),
    ],
)
def test_the_reversed_roll_at_both_ends_of_each_place(rolls, place):
    assert {first_location(roll) for roll in rolls} == {place}


@pytest.mark.parametrize(
    ("first", "row"),
    [
        (Location.HEAD, "head head arm body arm body body"),
        (Location.LEFT_ARM, "arm arm body head body arm arm"),
        (Location.BODY, "body body arm head arm body body"),
        (Location.RIGHT_LEG, "leg leg body arm head body body"),
    ],
)
def test_further_hits_follow_the_row_and_repeat_its_end(first, row):
    assert [place.part for place in locations(first, 7)] == row.split()


def test_a_roll_of_05_is_read_as_50():
    shot = fires(pc(bs=40), distance=60).rolling(attack=5, damage=5)
    assert shot.verdict == (50, "pass", 6)
    assert (shot.places, shot.damage, shot.wounds, shot.weapon.ammo) == (["body"], [8], [5], 29)


def test_each_hit_meets_the_armour_where_it_lands():
    target = brute(armour={"legs": 1, "body": 2, "arms": 3, "head": 4})
    shot = fires(pc(bs=70), at=target, mode="full").rolling(attack=18, damage=6)
    assert shot.places == ["leg", "leg", "body", "arm", "head", "body"]
    assert shot.wounds == [5, 5, 4, 3, 2, 4]


def test_a_called_shot_lands_where_it_was_called():
    shot = fires(pc(bs=70), mode="called", called_at="head").rolling(attack=44, damage=6)
    assert (shot.result.target_number, shot.places) == (50, ["head"])
