import pytest

from rules.d100.harm.wounds import hazard_wounds
from rules.story import Term
from tests.rules.scenes import brute, fires, game, gun, master, pc


def fifteen_damage(at, under, *, pen=0, cover=0, **stats):
    shot = fires(pc("Orla", bs=50), gun("1d10+9", pen=pen, **stats), at=at, under=under, cover=cover)
    [hit] = shot.rolling(attack=44, damage=6).hits
    assert hit.damage == 15
    return hit.wounds


def test_pen_beyond_the_armour_does_not_reach_toughness():
    assert fifteen_damage(brute(t=40, unnatural={"t": 4}, armour=2), game(), pen=6) == 15 - 8


def test_pen_is_taken_once_from_cover_and_armour_together():
    assert fifteen_damage(brute(armour=4), game(), pen=3, cover=5) == 15 - 6 - 3


def test_some_ammunition_ignores_cover():
    assert fifteen_damage(brute(armour=4), game(), cover=5, ignores_cover=True) == 15 - 4 - 3


@pytest.mark.parametrize(("line", "soak"), [("dh2", 4 + 3), ("dh1", 4 * 2)])
def test_daemonic_adds_to_toughness_or_doubles_it(line, soak):
    assert fifteen_damage(master(t=40, daemonic=3, wounds=40), game(line)) == 15 - soak


def test_under_the_house_rule_plain_toughness_stops_nothing():
    assert fifteen_damage(brute(t=55), game("dh2", "no_toughness_soak")) == 15


def test_a_marines_doubled_toughness_soaks_only_the_extra():
    marine = pc(t=50, unnatural={"t": 2}, wounds=32, armour=8)
    assert fifteen_damage(marine, game("dw", "no_toughness_soak"), pen=4) == 15 - 4 - 5


def test_unnatural_and_daemonic_stack_whatever_the_pen():
    prince = master(t=40, unnatural={"t": 3}, daemonic=4, wounds=40)
    assert fifteen_damage(prince, game("bc", "no_toughness_soak"), pen=10) == 15 - 3 - 4


@pytest.mark.parametrize(("damage", "wounds"), [(9, 4), (5, 1), (2, 1)])
def test_hazards_still_meet_toughness_but_do_at_least_one(damage, wounds):
    who = pc(unnatural={"t": 2}, armour=8)
    shown = hazard_wounds(game("dh2", "no_toughness_soak"), who, Term("fall", damage))
    assert shown.total == sum(term.value for term in shown.terms) == wounds


def test_as_printed_a_hazard_can_do_nothing():
    assert hazard_wounds(game(), pc(), Term("fall", 2)).total == 0
