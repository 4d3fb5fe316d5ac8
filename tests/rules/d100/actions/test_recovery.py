"""First aid, rest and remedies. The medic has Int 42 and Medicae +10, and a patient TB 3 and 10 Wounds."""

import pytest

from rules.d100.actions.catalogue import READY_ACTIONS
from rules.d100.actions.scene import Scene
from rules.d100.actions.upkeep import end_turn
from tests.rules.scenes import DH2, game, pc, play

MEDIC = pc("Bram", int=42, skills={"medicae": 10})


def needs(ready_action, **scene):
    return READY_ACTIONS[ready_action].method.trial(Scene(**{"rules": DH2, "actor": MEDIC} | scene)).sum.total


@pytest.mark.parametrize(
    ("line", "damage", "critical", "target", "left"),
    [
        ("dh2", 6, 0, 52, (0, 0)),
        ("dh2", 10, 0, 42, (10 - 4 - 4, 0)),
        ("dh2", 10, 2, 32, (5, 0)),
        ("dh1", 6, 0, 52, (2, 0)),
        ("dh1", 7, 0, 52, (6, 0)),
        ("dh1", 10, 2, 52, (10, 1)),
    ],
)
def test_first_aid_on_a_roll_of_15(line, damage, critical, target, left):
    scene = Scene(rules=game(line), actor=MEDIC, target=pc(damage=damage, critical=critical))
    aid = play(READY_ACTIONS["first-aid"].play(scene), test=15)
    patient = aid.outcome[-1]
    assert (aid.question("test").sum.total, (patient.damage, patient.critical)) == (target, left)
    assert ("treated" in patient.conditions) == (line == "dh2")


@pytest.mark.parametrize(
    ("damage", "critical", "days", "in_bed", "left"),
    [
        (6, 0, 2, False, (4, 0)),
        (6, 0, 1, True, (3, 0)),
        (8, 0, 6, True, (8, 0)),
        (8, 0, 7, False, (7, 0)),
        (8, 0, 8, True, (2, 0)),  # TB for the week makes it light, and TB again for the day
        (10, 2, 14, False, (10, 2)),
        (10, 2, 14, True, (10, 0)),
    ],
)
def test_rest(damage, critical, days, in_bed, left):
    scene = Scene(rules=DH2, actor=pc(damage=damage, critical=critical), days=days, in_bed=in_bed)
    (rested,) = play(READY_ACTIONS["rest"].play(scene)).outcome
    assert (rested.damage, rested.critical) == left


@pytest.mark.parametrize(
    ("rests", "damage"),
    [
        ([(1, False)] * 7, 8),
        ([(4, True), (3, True)], 6),  # TB 3
        ([(10, False), (4, False)], 7),
        ([(6, True), (1, False)], 8),
        ([(6, False), (1, True)], 9),  # a day in bed is not a week of it
    ],
)
def test_days_of_rest_add_up_to_a_week(rests, damage):
    who = pc(damage=9)
    for days, in_bed in rests:
        (who,) = play(
            READY_ACTIONS["rest"].play(Scene(rules=DH2, actor=who, days=days, in_bed=in_bed))
        ).outcome
    assert who.damage == damage


def test_stanching_is_harder_on_the_move():
    bleeding = pc(conditions=["blood_loss"])
    assert [needs("stanch", target=bleeding, exerting=on) for on in (False, True)] == [42, 22]


def test_pinning_is_easier_to_shake_off_out_of_the_line_of_fire():
    assert [needs("unpin", actor=pc(conditions=["pinned"], under_fire=on)) for on in (True, False)] == [
        30,
        60,
    ]


@pytest.mark.parametrize(("roll", "dead"), [(10, True), (11, False)])
def test_old_blood_loss_risks_death_and_does_not_tire(roll, dead):
    after = play(end_turn(game("dw"), pc(conditions=["blood_loss"])), blood_loss=roll).outcome
    assert (after.dead, after.fatigue) == (dead, 0)
