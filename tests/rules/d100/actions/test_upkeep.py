from rules.d100.actions.upkeep import end_fight, end_turn
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Comrade, Profile
from rules.d100.character.uses import Use
from tests.rules.scenes import DH2, pc, play


def test_timed_conditions_lose_a_round_and_the_rest_stay():
    turn = play(end_turn(DH2, pc(conditions={"stunned": 1, "blinded": 3, "prone": 0})))
    assert turn.outcome.conditions == {"blinded": 2, "prone": 0}
    assert turn.log == "Vex: stunned ends."


def test_of_two_stuns_the_longer_holds():
    assert pc(conditions={"stunned": 3}).suffering(Condition.STUNNED, 1).conditions == {"stunned": 3}
    assert pc(conditions=["stunned"]).suffering(Condition.STUNNED, 4).conditions == {"stunned": 0}


def test_fire_ignores_armour_and_tires():
    vex = play(end_turn(DH2, pc(armour=8, conditions=["on_fire"])), fire=7).outcome
    assert (vex.wounds_left, vex.fatigue) == (6, 1)


def test_fire_burns_in_its_last_round():
    vex = play(end_turn(DH2, pc(conditions={"on_fire": 1})), fire=7).outcome
    assert (vex.wounds_left, vex.conditions) == (6, {})


def test_fire_does_energy_criticals_to_the_body_and_fate_can_answer():
    burning = pc(damage=10, critical=8, fate_threshold=1, conditions=["on_fire"])
    turn = play(end_turn(DH2, burning), fire=4, aftermath="unconscious")
    assert "Energy critical 9, body." in turn.log
    assert list(turn.outcome.conditions) == ["left_for_dead"]


def test_blood_loss_is_a_fatigue_a_round():
    vex = play(end_turn(DH2, pc(fatigue=2, conditions=["blood_loss"]))).outcome
    assert (vex.fatigue, list(vex.conditions)) == (3, ["blood_loss"])


def test_bleeding_to_death_offers_fate():
    turn = play(end_turn(DH2, pc(fatigue=12, fate_threshold=1, conditions=["blood_loss"])))
    assert (turn.asked, turn.outcome.dead) == (["aftermath"], True)


def test_the_end_of_a_fight_clears_what_belongs_to_it():
    conditions = {"prone": 0, "pinned": 0, "stunned": 2, "blinded": 3, "blood_loss": 0}
    after = play(
        end_fight(DH2, pc(damage=4, cover=8, uses={"reaction": Use(3)}, conditions=conditions))
    ).outcome
    assert after.without_fight_state() == pc(damage=4, conditions=["blood_loss"])


def test_a_unit_leaves_its_fight_state_behind_and_keeps_its_harm():
    gunner = Profile(name="Gunner", cover=8, held_by=("4",))
    unit = Profile(damage=3, uses={"reaction": Use(2)}, fears_faced=("Daemon",), comrades=(Comrade(gunner),))
    assert unit.without_fight_state() == Profile(damage=3, comrades=(Comrade(Profile(name="Gunner")),))
