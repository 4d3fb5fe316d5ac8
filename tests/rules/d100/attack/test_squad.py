import pytest

from rules.d100.attack.squad import Salvo, form_teams, salvo
from rules.d100.character.uses import short_keys
from rules.record import Refused
from tests.rules.scenes import DH2, elite, fires, game, gun, mooks, pc, play, rolled, so_far, waiting_for

ASSIST = game("dh2", "mook_assist")
ONE, TWO, THREE = mooks(3, bs=40)


def squad(*declared):
    return salvo(Salvo(tuple(each.attack for each in declared)))


def by_name(scene):
    return {who.name: who for who in scene.outcome}


def test_wounds_and_the_spent_reaction_carry_from_one_attack_to_the_next():
    first = {"bymook1.attack": 44, "bymook1.react": "dodge", "bymook1.reaction": 90, "bymook1.damage": 4}
    scene = play(
        squad(fires(ONE, at=pc()), fires(TWO, at=pc())), first | {"bymook2.attack": 44, "bymook2.damage": 5}
    )
    assert by_name(scene)["Vex"].wounds_left == 1
    assert "bymook2.react" not in scene.asked


def test_two_targets_are_asked_side_by_side():
    attacks = squad(fires(ONE, at=pc()), fires(TWO, at=pc("Orla")))
    progress = so_far(attacks, {"bymook1.attack#1": rolled(44), "bymook2.attack#1": rolled(44)})
    assert waiting_for(progress) == [("bymook1.react#1", "vex"), ("bymook2.react#1", "orla")]


def test_the_rest_hold_fire_once_the_target_is_down():
    vex = pc(fate_threshold=2)
    answers = {"bymook1.attack": 44, "bymook1.damage": 5, "bymook1.aftermath": "unconscious"}
    scene = play(squad(fires(ONE, gun("1d10+30"), at=vex), fires(TWO, at=vex)), answers)
    assert "Mook2 holds fire" in scene.log
    assert (list(by_name(scene)), by_name(scene)["Vex"].fate_threshold) == (["Mook1", "Vex"], 1)


def test_helpers_spend_their_attack():
    scene = play(squad(fires(ONE, at=pc(), helpers=[TWO], under=ASSIST, round=3)), {"bymook1.attack": 90})
    assert {name: short_keys(who.uses)["attacked_in"] for name, who in by_name(scene).items()} == {
        "Mook1": 3,
        "Mook2": 3,
        "Vex": 0,
    }


@pytest.mark.parametrize(
    ("attacks", "why"),
    [
        ([fires(ONE, helpers=[TWO], under=ASSIST), fires(TWO)], "Mook2 can take part in only one"),
        ([fires(ONE, at=TWO), fires(TWO)], "Mook2 cannot both"),
        ([fires(ONE), fires(TWO), fires(THREE, gun(jammed=True))], "jammed"),
    ],
)
def test_a_squad_is_refused_before_anyone_rolls(attacks, why):
    with pytest.raises(Refused, match=why):
        so_far(squad(*attacks))


@pytest.mark.parametrize(
    ("rules", "helping", "sizes"), [(ASSIST, True, [3, 3, 1]), (ASSIST, False, [1] * 7), (DH2, True, [1] * 7)]
)
def test_seven_mooks_of_fellowship_25_form_teams(rules, helping, sizes):
    assert [len(team) for team in form_teams(rules, mooks(7, fel=25), helping=helping)] == sizes


def test_an_elite_neither_helps_nor_is_helped():
    boss = elite()
    assert form_teams(ASSIST, [ONE, boss, TWO], helping=True) == [[ONE, TWO], [boss]]


def test_a_squads_harm_is_summed_up_for_each_target_and_only_its_player_reads_the_wounds():
    attacks = squad(fires(ONE, at=pc()), fires(TWO, at=pc()), fires(THREE, at=pc("Orla")))
    first = {"bymook1.attack": 44, "bymook1.react": "dodge", "bymook1.reaction": 90, "bymook1.damage": 4}
    scene = play(attacks, first | {"bymook2.attack": 44, "bymook2.damage": 5, "bymook3.attack": 90})
    vex = by_name(scene)["Vex"]
    missed = "In all, Orla takes 0 hits from 1 attack."
    assert vex.damage == 4 + 5
    assert scene.log_for("vex").endswith(f"In all, Vex takes 2 hits from 2 attacks, for 9 wounds.\n{missed}")
    assert scene.log_for("orla").endswith(f"In all, Vex takes 2 hits from 2 attacks.\n{missed}")
