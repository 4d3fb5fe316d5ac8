"""Each line's skills, Influence, and what the old lines' Unnatural and Daemonic do."""

import pytest

from rules.d100.character.bonuses import movement
from rules.d100.character.skills import read_skill
from rules.d100.checks.asked import AskedTest, asked_test
from rules.d100.checks.opposed import contest, winner
from rules.d100.checks.trial import best_trial, prepare
from rules.d100.harm.wounds import toughness_terms
from rules.record import Refused
from tests.rules.scenes import DH2, elite, game, pc, play, so_far, tries, waiting_for

DH1 = game("dh1")


def target(rules, who, test):
    return prepare(rules, who, test).sum.total


def test_a_skill_goes_by_its_lines_characteristic():
    vex = pc(s=41, ag=52, int=21, fel=35, skills={"silent move": 10, "security": 0, "commerce": 0})
    assert [target(DH1, vex, test) for test in ("silent move", "climb", "security")] == [62, 21, 52]
    assert [target(DH2, vex, test) for test in ("silent move", "security", "commerce")] == [62, 21, 21]
    assert target(game("rt"), vex, "commerce") == 35


def test_an_advanced_skill_needs_training_or_the_gms_leave():
    with pytest.raises(Refused, match="Vex cannot try Medicae untrained"):
        tries(pc(int=40), "medicae", roll=15, under=DH1)
    assert tries(pc(int=40), "medicae", roll=15, under=game("dh1", advanced_untrained=True))
    assert best_trial(DH1, pc(int=40), ["Medicae"]).sum.total == 20  # as in first aid


def test_the_gm_changes_and_adds_skills():
    rules = game("dh1", own_skills="Medicae (Per), Xenology (WP)*")
    assert target(rules, pc(per=50), "medicae") == 25
    assert tries(pc(per=50), "medicae", roll=15, under=rules)
    assert target(rules, pc(wp=44, skills={"xenology (orks)": 0}), "xenology (orks)") == 44
    with pytest.raises(Refused, match="Advanced"):
        tries(pc(), "xenology", roll=15, under=rules)
    with pytest.raises(Refused, match="“Juggling” is not a skill and its characteristic"):
        read_skill("Juggling")


def test_an_old_parry_is_plain_weapon_skill():
    assert target(game("dw"), pc(ws=45, unnatural={"ws": 2}), "parry") == 45
    assert target(DH2, pc(ws=45), "parry") == 25


@pytest.mark.parametrize(
    ("test", "held", "expected"),
    [
        ("Stealth", "silent move", 50),
        ("operate (surface)", "drive (ground vehicle)", 50),
        ("navigate (surface)", "navigation (surface)", 40),
        ("navigate (surface)", "navigation (warp)", 15),
    ],
)
def test_an_old_counterpart_is_used_if_it_is_better(test, held, expected):
    assert best_trial(DH1, pc(ag=40, skills={held: 10}), [test]).sum.total == expected


def test_influence_is_tested_under_either_name():
    trial = prepare(game("bc"), pc(influence=38), "influence")
    assert (trial.label, trial.sum.total) == ("Infamy", 38)


def asked(rules, skill, **terms):
    vex = pc(skills={skill: 10}, tested_with={"juggling": "ag"}, ag=50)
    return AskedTest(rules=rules, characters=(pc("Bram", ag=44), vex), test=skill, **terms)


@pytest.mark.parametrize(("skill", "targets"), [("common lore (war)", [10, 40]), ("juggling", [24, 60])])
def test_whoever_lacks_the_skill_that_is_asked_for_tests_untrained(skill, targets):
    ask = asked(DH2, skill)
    assert [ask.trial(who).sum.total for who in ask.characters] == targets


def test_whoever_lacks_an_advanced_skill_sits_it_out_unless_the_gm_lets_them_try():
    progress = so_far(asked_test(asked(DH1, "common lore (war)")))
    assert [seat for _, seat in waiting_for(progress)] == ["vex"]
    progress = so_far(asked_test(asked(DH1, "common lore (war)", untrained_may_try=True)))
    assert [seat for _, seat in waiting_for(progress)] == ["bram", "vex"]


def test_a_multiplier_eases_skills_by_at_most_30_and_speeds_nobody():
    quick = [pc(ag=40, skills={"dodge": 0}, unnatural={"ag": times}) for times in (1, 2, 5)]
    assert [target(DH1, who, "dodge") for who in quick] == [40, 50, 70]
    assert target(DH1, quick[1], "ag") == 40
    assert (movement(DH1, quick[1]).half, movement(DH2, quick[1]).half) == (4, 6)


def test_a_multiplier_adds_degrees_to_an_opposed_pass():
    sides = [(who, prepare(DH1, who, "s")) for who in (pc(s=40, unnatural={"s": 2}), elite(s=40))]
    marine, other = play(contest(DH1, *sides), {"first.test": 39, "second.test": 25}).outcome
    assert (marine.result.degrees, other.result.degrees) == (2, 1)
    assert winner(DH1, marine, other) is marine


@pytest.mark.parametrize(
    ("line", "rating", "soak"), [("dh1", 1, 12), ("rt", 1, 16), ("dw", 1, 16), ("dw", 3, 24), ("bc", 3, 9)]
)
def test_daemonic_beside_tb_4_and_unnatural_2(line, rating, soak):
    terms = toughness_terms(game(line), elite(t=40, unnatural={"t": 2}, daemonic=rating))
    assert -sum(term.value for term in terms) == soak
