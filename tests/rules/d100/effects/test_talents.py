"""Talents and traits, a scene each."""

import pytest

from rules.d100.actions.upkeep import due_at_start, start_turn
from rules.d100.attack.reaction import reactions
from rules.d100.character.spent import available
from rules.d100.character.uses import Use
from tests.rules.scenes import DH2, blade, brute, elite, fires, game, gun, pc, play, strikes


@pytest.mark.parametrize(("line", "damage"), [("dh2", 6 + 3 + 3), ("dw", 6 + 3 + 2)])
def test_mighty_shot_adds_to_shots_only(line, damage):
    vex = pc(bs=52, ws=52, talents=["Mighty Shot"])
    assert fires(vex, under=game(line)).rolling(attack=44, damage=6).damage == [damage]
    assert strikes(vex, under=game(line)).rolling(attack=44, damage=6).damage == [6 + 3]


@pytest.mark.parametrize(("line", "die", "critical"), [("dh2", 5, 7 - 4), ("dw", 5, 4), ("dh2", 2, 1)])
def test_true_grit_lessens_critical_damage(line, die, critical):
    tough = elite(t=40, damage=8, talents=["True Grit"])  # 2 Wounds left, and the die + 4 gets through
    shot = fires(pc(bs=45), gun("1d10+8"), at=tough, under=game(line)).rolling(attack=44, damage=die)
    assert shot.target.critical == critical


def test_step_aside_is_one_more_reaction_and_no_more():
    target, left = brute(talents=["Step Aside"]), []
    for _ in range(2):
        target = fires(pc(bs=50), at=target).rolling(attack=44, react="dodge", reaction=5).target
        left.append(list(reactions(fires(pc(), at=target).attack)))
    assert left == [["dodge"], []]
    assert list(reactions(fires(pc(), at=target, round=2).attack)) == ["dodge"]


@pytest.mark.parametrize(("line", "tests"), [("dh2", ["dodge", "parry"]), ("rt", ["dodge"])])
def test_step_aside_parries_only_in_dark_heresy_2(line, tests):
    target = brute(talents=["Step Aside"], weapons=[blade()], uses={"reaction": Use(1)})
    assert list(reactions(strikes(pc(), at=target, under=game(line)).attack)) == tests


def test_step_aside_spent_in_one_open_action_is_gone_from_another():
    target = brute(talents=["Step Aside"], uses={"reaction": Use(1)})
    spent = fires(pc(bs=50), at=target).rolling(attack=44, react="dodge", reaction=5).progress.spent
    assert not reactions(fires(pc(), at=available(target, None, 1, here=(), elsewhere=spent)).attack)


@pytest.mark.parametrize(("line", "roll", "damage"), [("dh2", 40, 5 - 3), ("dh2", 41, 5), ("dh1", 40, 5 - 1)])
def test_regeneration_heals_on_a_toughness_test_once_a_turn(line, roll, damage):
    troll = brute(t=40, damage=5, traits=["Regeneration (3)"])
    after = play(start_turn(game(line), troll, 1), regeneration=roll).outcome
    assert after.damage == damage
    assert [due_at_start(game(line), after, this_round) for this_round in (1, 2)] == [False, True]


def test_the_unhurt_have_nothing_to_regenerate():
    assert not due_at_start(DH2, brute(traits=["Regeneration (3)"]), 1)
