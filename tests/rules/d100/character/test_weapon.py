import pytest

from rules.d100.character.weapon import RateOfFire, read_rate
from rules.record import Refused
from tests.rules.scenes import gun


@pytest.mark.parametrize(
    ("written", "rate"),
    [("S/3/10", (1, 3, 10)), ("s / – / 6", (1, 0, 6)), ("-/-/10", (0, 0, 10)), ("S", (1, 0, 0))],
)
def test_a_rate_of_fire(written, rate):
    assert read_rate(written) == RateOfFire(*rate)


@pytest.mark.parametrize("written", ["", "fast", "S/3/10/2", "S/3/100", "S" + " " * 50 + "fast"])
def test_a_bad_rate_of_fire_is_refused(written):
    with pytest.raises(Refused, match="write it like S/3/10"):
        read_rate(written)


def test_a_jam_is_cleared_before_reloading():
    stuck = gun(ammo=4, jammed=True)
    with pytest.raises(Refused, match="clear it first"):
        stuck.reloaded()
    assert stuck.cleared().ammo == 4
    assert stuck.cleared().reloaded().ammo == 30


def test_a_full_and_working_gun_needs_nothing():
    with pytest.raises(Refused, match="does not need reloading"):
        gun().reloaded()
    with pytest.raises(Refused, match="is not jammed"):
        gun().cleared()
