import pytest

from rules.d100.harm.fatigue import tire
from tests.rules.scenes import DH2, brute, fires, game, pc, play, strikes, tries

OTHER_LINES = ["dh1", "rt", "dw", "bc", "ow"]


def test_fatigue_above_a_bonus_halves_that_characteristic_rounding_up():
    assert tries(pc(ag=25, fatigue=3), "ag", roll=13).verdict == (13, "pass", 1)


def test_fatigue_equal_to_the_bonus_does_nothing():
    assert fires(pc(bs=35, fatigue=3)).needs == 45


def test_halving_leaves_bonuses_alone():
    blow = strikes(pc(ws=60, s=30, fatigue=4), at=brute()).rolling(attack=44, damage=5)
    assert blow.damage == [8]


@pytest.mark.parametrize("line", OTHER_LINES)
@pytest.mark.parametrize("level", [1, 3])
def test_elsewhere_any_fatigue_is_ten_off(line, level):
    result = tries(pc(ag=25, fatigue=level), "ag", roll=15, under=game(line)).result
    assert (result.target_number, result.success) == (15, True)
    assert result.degrees == (1 if line in {"bc", "ow"} else 0)


@pytest.mark.parametrize(
    ("total", "out", "dead"), [(7, False, False), (8, True, False), (14, True, False), (15, True, True)]
)
def test_dark_heresy_2_collapses_above_tb_and_wpb_and_dies_above_twice_that(total, out, dead):
    tired = play(tire(DH2, pc(t=35, wp=41, fatigue=2), total - 2)).outcome
    assert (tired.fatigue, tired.unconscious, tired.dead) == (total, out, dead)


@pytest.mark.parametrize("line", OTHER_LINES)
@pytest.mark.parametrize(("levels", "out"), [(3, False), (4, True), (40, True)])
def test_elsewhere_it_collapses_above_tb_and_never_kills(line, levels, out):
    tired = play(tire(game(line), pc(t=35, wp=41), levels)).outcome
    assert (tired.unconscious, tired.dead) == (out, False)
