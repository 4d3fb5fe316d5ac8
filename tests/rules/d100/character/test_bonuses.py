import pytest

from rules.d100.character.bonuses import Movement, bonus, movement
from rules.d100.character.profile import Characteristic
from tests.rules.scenes import DH2, NEW_LINES, OLD_LINES, game, pc


@pytest.mark.parametrize(("lines", "expected"), [(OLD_LINES, 8), (NEW_LINES, 6)])
def test_unnatural_multiplies_in_the_old_lines_and_adds_in_the_new(lines, expected):
    marine = pc(t=49, unnatural={"t": 2})
    assert {bonus(game(line), marine, Characteristic.T) for line in lines} == {expected}


def test_movement_follows_agility_and_size():
    assert movement(DH2, pc(ag=38, size=5)) == Movement(half=4, full=8, charge=12, run=24)


def test_the_slowest_still_move_a_metre():
    assert movement(DH2, pc(ag=15, size=2)) == Movement(half=1, full=2, charge=3, run=6)
