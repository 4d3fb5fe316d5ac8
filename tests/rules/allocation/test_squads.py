"""From a unit on the table to its shots: five Guards with rifles and pistols, at four Scum."""

import pytest

from rules.allocation.aiming import Declaration, fire_of
from rules.allocation.units import Aim, Squad, Ticks, Troops, Unit, Weapon
from rules.record import Refused

RIFLE, PISTOL = Weapon("Rifle", 3, rapid_fire=True), Weapon("Pistol", 4, shots=3)
GUARD = Troops("Guard", bs=3, t=3, count=5, weapon="Rifle", also_carries=("Pistol",))
SCUM = Squad.of("u2", 1, Unit("Scum", 6, (Troops("Scum", bs=2, t=3, count=4),)))


def shots(*rows, **aim):
    guards = Squad.of("u1", 0, Unit("Guards", 7, (GUARD, *rows), (RIFLE, PISTOL)))
    return [(each.weapon, each.shots) for each in fire_of(guards, SCUM, Declaration("u1", "u2", Aim(**aim)))]


def test_rapid_fire_shoots_twice_within_half_range_and_any_model_may_hold_fire():
    assert shots() == [("Rifle", 5)]
    assert shots(close={"0": 2}) == [("Rifle", 7)]
    assert shots(close={"0": 5}, holding={"0": 2}) == [("Rifle", 6)]


def test_a_model_fires_one_of_its_weapons():
    assert shots(drawn={"0": "Pistol"}, close={"0": 5}) == [("Pistol", 15)]


def test_a_weapon_with_nobody_both_in_range_and_in_sight_is_silent():
    assert shots(sight=Ticks(("m1",)), ranges={"Rifle": Ticks(("m1",), only=True)}) == []


def test_like_shots_are_thrown_together_and_others_apart():
    corporal = GUARD.but(name="Corporal", count=1)

    assert shots(corporal) == [("Rifle", 6)]
    assert shots(corporal.but(bs=4)) == [("Rifle", 5), ("Rifle", 1)]
    assert shots(corporal, snap=("1",)) == [("Rifle", 5), ("Rifle", 1)]


def test_a_spare_weapon_must_be_one_of_the_units():
    with pytest.raises(Refused, match="Guard carries “Pistol”"):
        Unit("Guards", 7, (GUARD,), (RIFLE,))


def test_a_model_put_back_was_never_lost():
    shot = SCUM.with_models((SCUM.models[0].but(taken=1),))

    assert shot.shaken  # one of four
    assert not shot.recounted([1, 1, 1, 1]).shaken
    assert shot.recounted([0, 0, 1, 1]).began == 3


def test_morale_uses_the_best_leadership_of_those_left():
    sergeant = GUARD.but(name="Sergeant", count=1, leadership=9)
    guards = Squad.of("u1", 0, Unit("Guards", 7, (sergeant, GUARD), (RIFLE, PISTOL)))

    assert guards.recounted([1, 0, 0, 1, 1, 1]).leadership == 9
    assert guards.recounted([0, 1, 1, 1, 1, 1]).leadership == 7
