"""The numbers of the ready-made actions."""

import pytest

from rules.d100.actions.catalogue import READY_ACTIONS
from rules.d100.actions.hurts import dropped_object
from rules.d100.actions.scene import Scene
from tests.rules.scenes import DH2, brute, game, gun, mooks, pc, play

CLIMBER = pc(
    bs=33, s=41, ag=36, fel=27, weapons=[gun()], skills={"athletics": 0, "acrobatics": 0, "deceive": 0}
)


def needs(key, who=CLIMBER, under=DH2, **particulars):
    trial = READY_ACTIONS[key].method.trial(Scene(rules=under, actor=who, **particulars))
    return trial and trial.sum.total


@pytest.mark.parametrize(
    ("key", "target"),
    [
        ("grapnel-fire", 33 + 20),
        ("grapnel-edge", 41 + 20),
        ("grapnel-climb", 41),
        ("grapnel-swing", 36),
        ("grapnel-lower", None),
        ("grapnel-retract", None),
        ("kick-door", 41),
        ("carry", None),
        ("carry-normal", 41),
        ("carry-run", 41 - 20),
        ("carry-sprint", 41 - 30),
        ("disguise", 27),
    ],
)
def test_each_difficulty(key, target):
    assert needs(key) == target


def test_a_campaign_can_change_a_difficulty():
    rules = game(carry_run=-5, grapnel_swing=10)
    assert (needs("carry-run", under=rules), needs("grapnel-swing", under=rules)) == (41 - 5, 36 + 10)
    assert READY_ACTIONS["carry-run"].worded(rules.numbers).summary == "Athletics -5."


def test_the_nimble_climb_by_acrobatics():
    assert needs("grapnel-edge", CLIMBER.but(ag=52)) == 52 + 20


def test_a_shot_at_a_lock_is_20_harder():
    assert needs("break-lock", weapon="autogun") == 33 + 10 - 20


def test_the_first_helper_adds_ten_and_the_rest_five():
    assert [needs("heave", helpers=tuple(mooks(count))) for count in range(4)] == [41, 51, 56, 61]


@pytest.mark.parametrize(("roll", "bonus"), [(28, 0), (27, 10), (10, 10), (9, 20)])
def test_a_disguise_is_worth_ten_or_from_three_degrees_twenty(roll, bonus):
    (who,) = play(READY_ACTIONS["disguise"].play(Scene(rules=DH2, actor=CLIMBER)), test=roll).outcome
    assert who.disguise == bonus


def drop(metres, kg, **answers):
    scene = Scene(rules=DH2, actor=CLIMBER, target=brute(armour={"head": 2}), metres=metres, kg=kg)
    hit, _ = play(dropped_object(scene), **answers).outcome
    return hit.damage, hit.wounds


@pytest.mark.parametrize(("metres", "kg", "damage"), [(10, 25, 7), (11, 34, 7), (30, 25, 17), (16, 45, 12)])
def test_a_dropped_object_meets_the_helmet_and_toughness(metres, kg, damage):
    assert drop(metres, kg, damage=7) == (damage, damage - 2 - 3)


def test_too_low_or_too_light_is_harmless():
    assert drop(9, 500) == drop(90, 24) == (0, 0)
