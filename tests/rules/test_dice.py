import pytest

from rules.dice import D5, D10, D100, Dice, Formula
from rules.record import Refused


@pytest.mark.parametrize("typed", ["2 8 10", "2,8,10", "2+8+10", "2.8.10", "2*8#0", " 2, 8;\t0 "])
def test_three_dice_can_be_typed_many_ways(typed):
    assert Dice(3, 10).read(typed) == (2, 8, 10)


@pytest.mark.parametrize(("dice", "typed", "face"), [(D100, "00", 100), (D100, "05", 5), (D10, "0", 10)])
def test_noughts_are_read_as_they_are_at_the_table(dice, typed, face):
    assert dice.read(typed) == (face,)


@pytest.mark.parametrize(
    ("dice", "typed", "why"),
    [
        (D10, "11", "A d10 cannot show 11"),
        (D5, "0", "A d5 cannot show 0"),
        (D100, "101", "A d100 cannot show 101"),
        (D10, "-3", "type whole numbers"),
        (D10, "2.5", "give one number, not 2"),
        (D10, "²", "type whole numbers"),
        (D10, "", "give one number, not 0"),
        (Dice(3, 10), "20", "give 3 numbers, one for each die"),
        pytest.param(D10, "1 " * 500_000, "at most 4000 characters", id="a megabyte"),
    ],
)
def test_what_the_dice_cannot_show_is_refused(dice, typed, why):
    with pytest.raises(Refused, match=why):
        dice.read(typed)


@pytest.mark.parametrize(
    ("written", "count", "sides", "modifier"),
    [
        ("1d10+3", 1, 10, 3),
        (" 2D10 + 4 ", 2, 10, 4),
        ("d5", 1, 5, 0),
        ("1d10−1", 1, 10, -1),
        ("1d5 – 2", 1, 5, -2),
    ],
)
def test_a_damage_formula(written, count, sides, modifier):
    assert Formula.read(written) == Formula(Dice(count, sides), modifier)


def test_a_plain_number_has_no_dice():
    formula = Formula.read("7")
    assert (formula.dice.count, formula.modifier) == (0, 7)


@pytest.mark.parametrize(
    "written", ["", "lots", "1d10+", "1d10 3", "1d1", "21d10", "9999999d10", "1d10" + " " * 50 + "+ nonsense"]
)
def test_a_bad_formula_is_refused(written):
    with pytest.raises(Refused, match="formula"):
        Formula.read(written)
