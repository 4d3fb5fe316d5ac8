import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Thrown
from rules.notation import read_faces, read_notation, total
from rules.record import Refused
from rules.roll_table import RollTable, read_rows


def comes_to(formula, typed):
    parts = read_notation(formula)
    return total(parts, read_faces(parts, typed)).total


@pytest.mark.parametrize(
    ("formula", "typed", "result"),
    [
        ("4d6dl1", "3, 6, 2, 4", 13),
        ("2d20kh1+5", "7 16", 21),
        ("2d20kl", "7 16", 7),
        ("3d6dh1", "1 2 6", 3),
        ("1d6 + -1", "1", 0),
        ("0d6", "", 0),
        ("d100+2", "00", 102),
        ("D% − 2d10", "15 0 9", -4),
    ],
)
def test_free_rolls(formula, typed, result):
    assert comes_to(formula, typed) == result


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("9999999d10", "at most 100 dice"),
        ("1+" * 500_000, "at most 100 characters"),
        ("2d6kh3", "throws only 2"),
        ("d1", "from 2 to 1000 sides"),
        ("1d6 2", "cannot be read"),
        ("", "cannot be read"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_formula_is_refused_with_its_limit(formula, why):
    with pytest.raises(Refused, match=why):
        read_notation(formula)


@settings(derandomize=True, max_examples=200)
@given(st.text("0123456789dkhl%+- ²", max_size=14))
def test_any_formula_is_refused_or_stays_within_the_limits(formula):
    try:
        parts = read_notation(formula)
    except Refused:
        return
    assert all(0 <= part.keep <= part.dice.count <= 100 for part in parts)


@pytest.mark.parametrize(
    ("face", "modifier", "row"), [(40, 0, "Rain"), (41, 0, "Ash"), (100, 20, "Ash"), (1, -5, "Rain")]
)
def test_a_table_takes_its_end_rows_beyond_its_ends(face, modifier, row):
    table = RollTable("Weather", "1d100", read_rows("41–00\tAsh\n\n01-40: Rain"))
    assert table.result(Thrown((face,), 100), modifier).text == f"Weather, {face + modifier}: {row}"


@pytest.mark.parametrize(
    ("rows", "why"),
    [("1-5 A\n5-9 B", "Two rows cover 5"), ("1 A\n3 B", "No row covers 2"), ("1 A\nB", "Line 2")],
)
def test_a_table_with_a_fault_names_it(rows, why):
    with pytest.raises(Refused, match=why):
        read_rows(rows)
