import pytest

from tests.rules.scenes import blade, brute, game, pc, strikes

RATINGS = game("dh1", "primitive_ratings")


def clubs(damage, under, quality="Primitive", die=9, **answers):
    declared = strikes(pc(ws=40), blade(damage, quality), at=brute(armour=4), under=under)
    return declared.rolling(attack=24, damage=die, **answers)


def test_a_rating_caps_the_die_in_place_of_doubling_armour():
    blow = clubs("1d10+2", RATINGS)
    assert (blow.places, blow.damage, blow.wounds) == (["body"], [12], [5])


def test_without_the_rule_the_old_lines_double_armour():
    blow = clubs("1d10+2", game("dh1"))
    assert (blow.places, blow.damage, blow.wounds) == (["body"], [14], [3])


@pytest.mark.parametrize(("modifier", "rating"), [(-1, 6), (0, 6), (1, 6), (2, 7), (3, 8), (5, 8)])
def test_the_rating_follows_the_modifier(modifier, rating):
    assert clubs(f"1d10{modifier:+}", RATINGS).damage == [rating + modifier + 3]


def test_a_printed_rating_is_kept():
    assert clubs("1d10+2", RATINGS, "Primitive (5)").damage == [10]


def test_a_capped_ten_is_still_a_natural_ten():
    assert clubs("1d10+2", RATINGS, die=10, confirm=20, fury_damage=4).damage == [7 + 2 + 3 + 4]
