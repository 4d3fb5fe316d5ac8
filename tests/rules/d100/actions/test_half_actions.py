import pytest

from rules.d100.actions.upkeep import end_fight
from rules.d100.character.uses import Use, short_keys
from tests.rules.scenes import DH2, NEW_LINES, OLD_LINES, fires, game, gun, mooks, pc, play, strikes

MISS = {"attack": 90}


@pytest.mark.parametrize(
    ("attacks", "manner", "old", "new"),
    [
        (fires, {}, 1, 1),
        (fires, {"aim": "half"}, 2, 2),
        (fires, {"aim": "full"}, 1, 1),
        (fires, {"mode": "semi"}, 2, 1),
        (fires, {"mode": "full"}, 2, 1),
        (fires, {"mode": "called", "aim": "half"}, 2, 2),
        (fires, {"off_hand": gun(name="left")}, 2, 1),
        (strikes, {"mode": "charge"}, 2, 2),
        (strikes, {"mode": "all_out"}, 2, 2),
        (strikes, {"mode": "lightning"}, 2, 1),
    ],
)
def test_the_halves_that_each_attack_takes(attacks, manner, old, new):
    for lines, halves in ((OLD_LINES, old), (NEW_LINES, new)):
        shots = [attacks(pc(), under=game(line), **manner).rolling(**MISS) for line in lines]
        assert {short_keys(shot.attacker.uses)["halves_used"] for shot in shots} == {halves}
        assert not any("left this turn" in shot.log for shot in shots)


def test_a_charge_after_a_shot_is_warned_of_and_lands():
    vex = fires(pc()).rolling(**MISS).attacker
    blow = strikes(vex, mode="charge").rolling(attack=44, damage=5)
    assert "Vex has 1 half action left this turn. This takes 2." in blow.log
    assert (blow.wounds, short_keys(blow.attacker.uses)["halves_used"]) == ([5], 3)


def test_the_count_starts_again_each_round_and_each_fight():
    vex = strikes(pc(), mode="charge").rolling(**MISS).attacker
    assert "Vex has no half action left this turn. This takes 1." in fires(vex).rolling(**MISS).log
    later = fires(vex, round=2).rolling(**MISS)
    assert ("left this turn" in later.log, short_keys(later.attacker.uses)["halves_used"]) == (False, 1)
    assert play(end_fight(DH2, vex)).outcome.without_fight_state() == pc()


def test_nothing_is_counted_before_initiative():
    assert fires(pc(), round=0).rolling(**MISS).attacker == pc()


def test_the_pinned_have_one_half_action():
    vex = pc(conditions=["pinned"])
    assert "left this turn" not in fires(vex).rolling(**MISS).log
    assert "Vex is Pinned, and has 1 half action left" in fires(vex, aim="half").rolling(**MISS).log
    assert "left this turn" not in fires(vex, aim="half", under=game(pinned_halves=2)).rolling(**MISS).log


def test_a_helper_spends_as_much_and_only_the_gm_is_told_of_an_npcs_turn():
    leader, helper = mooks(2)
    busy = helper.but(uses={"half_actions": Use(1)})
    blow = strikes(leader, mode="charge", helpers=[busy], under=game("dh2", "mook_assist")).rolling(**MISS)
    assert (
        short_keys(blow.attacker.uses)["halves_used"],
        short_keys(blow.helpers[0].uses)["halves_used"],
    ) == (2, 3)
    assert "Mook2 has 1 half action left" in blow.log
    assert "half action" not in blow.log_for("vex")
