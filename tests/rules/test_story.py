"""Who may read what. Vex and Orla are PCs, at the seats "vex" and "orla"."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.d100.actions.initiative import Entrant, Initiative, roll_initiative
from rules.d100.actions.upkeep import end_turn
from rules.story import mask, veil
from tests.rules.scenes import (
    ALL_LINES,
    DH2,
    brute,
    elite,
    fires,
    game,
    gun,
    pc,
    play,
    tries,
    troop,
)


def terms_read_by(seat, scene):
    return {term.label for line in scene.lines_for(seat) if line.sum for term in line.sum.terms}


def dice_seen_by(seat, scene):
    return [face for line in scene.lines_for(seat) if line.dice for face in line.dice.faces]


def test_a_player_reads_their_own_damage_and_only_a_word_for_the_harm():
    shot = fires(pc(bs=40), at=brute(armour=2)).rolling(attack=44, damage=9)
    assert shot.log_for("vex").splitlines()[-2:] == ["Body: 12 damage.", "Brute is hurt."]
    assert terms_read_by("vex", shot) == {"BS", "single attack", "rolled", "weapon"}
    assert "Brute takes 7 wounds: 33 of 40 Wounds left." in shot.log


def test_an_unrevealed_npcs_armour_and_toughness_cannot_be_told_from_the_log():
    soft, hard = brute(armour=1, t=20), brute(armour=4, t=45, wounds=33)
    one, other = (fires(pc(bs=40), at=who).rolling(attack=44, damage=9) for who in (soft, hard))
    assert one.wounds != other.wounds
    assert one.lines_for("vex") == other.lines_for("vex")


def test_an_unrevealed_npcs_skill_and_dice_cannot_be_told_from_the_log():
    one = fires(elite(bs=40), gun("1d10+3"), at=pc()).rolling(attack=44, damage=5)
    other = fires(elite(bs=70), gun("1d10+1"), at=pc()).rolling(attack=55, damage=7)
    assert one.lines_for("vex") == other.lines_for("vex")
    assert "Body: 8 damage, 5 wounds." in one.log_for("vex")


def test_an_unrevealed_npcs_dodge_shows_only_that_it_worked():
    shot = fires(pc(bs=40), at=brute(ag=60)).rolling(attack=44, react="dodge", reaction=7)
    assert "Brute, Dodge: passes.\n" in shot.log_for("vex")
    assert dice_seen_by("vex", shot) == [44]


def test_an_unrevealed_npcs_critical_level_and_fatigue_are_kept_back():
    shot = fires(pc(bs=40), at=elite(wounds=4)).rolling(attack=44, damage=5)
    assert "critical 1" in shot.log
    assert "takes 1 Fatigue" in shot.log
    assert not any(word in shot.log_for("vex") for word in ("critical 1", "Fatigue", "Wounds"))


@pytest.mark.parametrize(
    ("line", "fury"), [("dh1", {"confirm": 20, "fury_damage": 4}), ("dh2", {"fury_effect": 1})]
)
def test_an_unrevealed_npcs_fury_dice_stay_behind_the_screen(line, fury):
    shot = fires(elite(bs=50), at=pc(wounds=30), under=game(line)).rolling(attack=44, damage=10, **fury)
    assert "Righteous Fury!" in shot.log_for("vex")
    assert dice_seen_by("vex", shot) == []


def test_a_revealed_npcs_numbers_are_for_everyone():
    shot = fires(pc(bs=40), at=brute(armour=2, exposure="revealed")).rolling(attack=44, damage=9)
    assert "33 of 40 Wounds left" in shot.log_for("orla")
    assert {"armour", "TB"} <= terms_read_by("orla", shot)


def test_another_player_sees_a_pcs_dice_but_not_their_sheet():
    test = tries(pc(ag=45), "ag", roll=39)
    assert dice_seen_by("orla", test) == [39]
    assert (terms_read_by("vex", test), terms_read_by("orla", test)) == ({"Ag"}, set())


def test_only_its_wearer_sees_armour_on_the_picture():
    shot = fires(elite(bs=40), at=pc(armour=4)).rolling(attack=44, damage=5)
    assert shot.lines_for("vex")[-1].picture.parts["body"] == {"armour": 4, "hits": 1}
    assert shot.lines_for("orla")[-1].picture.parts["body"] == {"armour": None, "hits": 1}


def test_a_hidden_sniper_whose_rifle_jams_has_only_missed():
    shot = fires(elite("Sniper", exposure="hidden"), gun(name="long rifle"), at=pc()).rolling(attack=97)
    assert shot.log_for("vex") == "A miss."
    assert "The long rifle jams" in shot.log


def test_a_hidden_helper_is_not_mentioned():
    helpers = [troop("Lookout"), troop("Lurker", exposure="hidden")]
    shot = fires(troop(), at=pc(), helpers=helpers, under=game("dh2", "mook_assist")).rolling(attack=90)
    assert shot.lines_for("vex")[0].text.endswith("helped by Lookout.")
    assert "Lurker" in shot.log


def test_a_prompt_that_names_a_hidden_npc_can_be_masked():
    shot = fires(elite("Sniper", bs=40, exposure="hidden"), at=pc()).rolling(attack=44, damage=5)
    assert mask(shot.question("react").prompt) == "Someone unseen scores 1 hit on Vex."


def test_no_name_can_slip_out_of_its_veil():
    assert mask(f"{veil('The ⟧Pale⟦ Man')} waits.") == "Someone unseen waits."


def test_a_hidden_npc_rolls_initiative_burns_and_dies_unnoticed():
    lurker = troop(exposure="hidden", wounds=1, conditions=["on_fire"])
    turn = play(end_turn(game("dh2", "troops"), lurker), fire=9)
    start = play(roll_initiative(Initiative(DH2, (Entrant("a", lurker),))), {"a.initiative": 5})
    assert turn.outcome.dead
    assert turn.lines_for("vex") == start.lines_for("vex") == []


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(
    st.sampled_from(ALL_LINES),
    st.sampled_from([troop, elite]),
    st.booleans(),
    st.randoms(use_true_random=True),
)
def test_whatever_the_dice_a_hidden_npc_is_never_named(line, kind, victim_hidden, dice):
    victim = kind("Victim", exposure="hidden") if victim_hidden else pc(fate=1, fate_threshold=1)
    declared = fires(
        kind("Secret", bs=60, exposure="hidden"),
        gun(name="Secret gun"),
        at=victim,
        mode="semi",
        under=game(line, "troops", "fury_of_the_mook", "fate_aftermaths"),
    )
    scene = declared.rolling_anything(dice)
    assert scene.progress.finished
    assert "Secret" in scene.log
    assert "Secret" not in repr(scene.lines_for("vex"))
    assert (scene.lines_for("vex") == []) is victim_hidden
