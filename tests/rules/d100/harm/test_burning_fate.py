import pytest

from rules.d100.actions.upkeep import end_fight, end_turn
from rules.d100.harm.fate import burn_fate, collapse_chance, return_from_absence
from rules.record import Refused
from tests.rules.scenes import DH2, elite, fires, game, gun, pc, play

MALICE = game("dh2", "fate_aftermaths")


def dying(**sheet):
    """TB 3 and WPB 3, so awake up to 6 Fatigue. Every point of Fate is spent."""
    state = {"t": 35, "wp": 35, "wounds": 12, "damage": 12, "critical": 9, "fatigue": 1, "fate_threshold": 3}
    return pc(**state | sheet)


def burns(who, under=MALICE, **answers):
    return play(burn_fate(under, who), **answers).outcome


def fatal_shot(at, under=MALICE, **answers):
    """20 damage less TB 3 is 17: past 8 Wounds that is critical 9 to the body."""
    return fires(elite(bs=40), gun("1d10+12"), at=at, under=under).rolling(attack=44, damage=8, **answers)


def test_left_for_dead_with_no_points_in_hand():
    vex = burns(dying(), aftermath="unconscious")
    assert (vex.fate, vex.fate_threshold, vex.wounds_left, vex.critical) == (0, 2, 0, 0)
    assert (vex.unconscious, vex.targetable, vex.dead) == (True, False, False)


def test_the_left_for_dead_cannot_be_shot_and_come_round_after_the_fight():
    vex = burns(dying(conditions=["dead", "blood_loss", "on_fire"]), aftermath="unconscious")
    with pytest.raises(Refused, match="cannot be targeted"):
        fires(elite(), at=vex).rolling(attack=44)
    assert play(end_turn(MALICE, vex)).outcome == vex
    vex = play(end_fight(DH2, vex)).outcome
    assert (vex.wounds_left, vex.conditions) == (0, {})


def test_carried_off_with_points_held_to_the_new_threshold():
    vex = burns(dying(fate=3), aftermath="withdrawn")
    assert (vex.fate, vex.fate_threshold, vex.critical) == (2, 2, 0)
    assert (list(vex.conditions), vex.targetable, vex.dead) == (["withdrawn"], False, False)


def test_the_carried_off_return_only_when_the_gm_says_healed_but_scarred():
    away = play(end_fight(DH2, burns(dying(injuries=["Lost an eye"]), aftermath="withdrawn"))).outcome
    assert not away.targetable
    back = play(return_from_absence(away)).outcome
    assert (back.wounds_left, back.fatigue, back.can_act, back.injuries) == (12, 0, True, ("Lost an eye",))
    with pytest.raises(Refused, match="has not been carried off"):
        play(return_from_absence(back))


def test_back_on_their_feet_with_more_fatigue():
    vex = burns(dying(), aftermath="fight_on", fatigue=3)
    assert (vex.wounds_left, vex.critical, vex.fatigue) == (0, 0, 4)
    assert (vex.unconscious, vex.targetable) == (False, True)


def test_fighting_on_keeps_earlier_critical_effects():
    vex = burns(
        dying(conditions=["dead", "blood_loss"], injuries=["Broken ribs"]), aftermath="fight_on", fatigue=1
    )
    assert (list(vex.conditions), vex.injuries) == (["blood_loss"], ("Broken ribs",))


def test_the_fatigue_of_fighting_on_can_fell_them():
    vex = burns(dying(fatigue=2), aftermath="fight_on", fatigue=5)
    assert (vex.fatigue, vex.unconscious, vex.dead) == (7, True, False)


def test_the_gm_may_waive_that_fatigue():
    scene = play(burn_fate(MALICE, dying(fatigue=2)), aftermath="fight_on", fatigue=5, waive=True)
    assert scene.question("waive").seat == "gm"
    assert (scene.outcome.fatigue, scene.outcome.can_act) == (2, True)


def test_that_fatigue_never_kills():
    vex = burns(dying(fatigue=11), aftermath="fight_on", fatigue=5)
    assert (vex.fatigue, vex.dead) == (12, False)


@pytest.mark.parametrize(
    ("line", "fatigue", "chance"), [("dh2", 1, 0), ("dh2", 2, 20), ("dh2", 6, 100), ("ow", 1, 60)]
)
def test_the_chance_of_collapse_is_shown_before_choosing(line, fatigue, chance):
    rules, vex = game(line, "fate_aftermaths"), dying(fatigue=fatigue)
    assert collapse_chance(rules, vex) == chance
    assert f" {chance}% to collapse" in play(burn_fate(rules, vex)).question("aftermath").options[2].detail


def test_a_threshold_of_nothing_cannot_be_burned():
    with pytest.raises(Refused, match="threshold of 0"):
        burns(dying(fate_threshold=0), aftermath="unconscious")


def test_a_fatal_shot_asks_the_player_who_burns_and_lives():
    shot = fatal_shot(pc(wounds=8, fate=1, fate_threshold=2), aftermath="unconscious")
    vex = shot.target
    assert (shot.wounds, shot.question("aftermath").seat) == ([17], "vex")
    assert (vex.dead, vex.unconscious, vex.critical, vex.fate_threshold) == (False, True, 0, 1)
    assert "Vex dies" not in shot.log


def test_a_player_who_declines_dies_with_their_fate():
    vex = fatal_shot(pc(wounds=8, fate=1, fate_threshold=2)).target
    assert (vex.dead, vex.critical, vex.fate_threshold) == (True, 9, 2)


@pytest.mark.parametrize("victim", [pc(wounds=8), elite("Rival", wounds=8, fate_threshold=2)])
def test_an_npc_or_a_pc_with_no_threshold_is_not_asked(victim):
    shot = fatal_shot(victim)
    assert shot.target.dead
    assert "aftermath" not in shot.asked


def test_with_the_switch_off_burning_has_one_result():
    assert list(burns(dying(), under=DH2).conditions) == ["left_for_dead"]
    offered = fatal_shot(pc(wounds=8, fate_threshold=1), under=DH2).question("aftermath").options
    assert [option.key for option in offered] == ["unconscious", "none"]


def test_black_crusade_burns_infamy():
    assert "Vex burns Infamy" in play(burn_fate(game("bc"), dying())).log
