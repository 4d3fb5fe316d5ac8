import random

import pytest

from rules.cases import resolve
from rules.ogres.attack import Attack, attack
from rules.ogres.figure import Figure, Role, State, Stats
from rules.ogres.harm import KILL, Stakes, change_wounds
from rules.ogres.spell import Casting, Spell, as_d20_target, cast
from rules.record import Refused
from tests.rules.scenes import play

HERO, OGRE = Figure(Stats("Dee", level=2, ac=5), "1"), Figure(Stats("Ogre", level=9), "2", secret=True)


def attacks(dice, target, *, mercy=False, **attacker):
    setup = {"attacks": len(dice), "attacker": attacker, "target": target, "mercy": mercy}
    return resolve({"procedure": "skirmish_attack", "setup": setup, "answers": {"attack": dice}})


def horde(size):
    return tuple(Figure(Stats(f"Rat {n}", Role.MOOK), str(10 + n), horde="Rats") for n in range(size))


@pytest.mark.parametrize(
    ("level", "con", "wounds"), [(0, 9, 1), (3, 12, 3), (3, 13, 4), (3, 17, 4), (3, 18, 5)]
)
def test_wounds_come_from_level_and_constitution(level, con, wounds):
    assert Stats(level=level, con=con).wounds == wounds


@pytest.mark.parametrize(
    ("bonus", "extra", "dealt"),
    [
        (0, False, [1, 1, 2]),
        (2, False, [1, 2, 2]),
        (0, True, [1, 2, 2]),
        (3, False, [2, 2, 3]),
        (1, True, [2, 2, 3]),
        (3, True, [2, 3, 3]),
    ],
)
def test_two_hits_and_a_critical(bonus, extra, dealt):
    assert (
        attacks([15, 15, 20], {"level": 12, "ac": 5}, ability_bonus=bonus, extra_dice=extra)["dealt"] == dealt
    )


def test_a_miss_keeps_the_place_in_the_pattern():
    result = attacks([12, 11, 15, 15, 15], {"level": 12, "ac": 5}, attack_bonus=3, ability_bonus=1)
    assert result["dealt"] == [1, 0, 2, 1, 2]
    assert result["target"] == {"wounds": 12, "taken": 6, "state": "standing"}


def test_down_at_the_total_and_dead_at_one_more():
    assert attacks([11] * 3, {"level": 2, "con": 13})["target"] == {"wounds": 3, "taken": 3, "state": "down"}
    assert attacks([11] * 2, {"level": 1, "con": 18}, ability_bonus=3)["target"]["state"] == "dead"


def test_mercy_stops_one_hit_at_down_but_not_the_next():
    assert attacks([20], {}, mercy=True)["target"]["state"] == "down"
    assert attacks([20, 11], {}, mercy=True)["target"]["state"] == "dead"


@pytest.mark.parametrize(
    ("bonus", "saves", "state", "tries"),
    [
        (0, [9, 10, 12], "stable", 3),
        (0, 9, "dead", 10),
        (2, 8, "stable", 1),
        (0, [1] * 9 + [19], "stable", 10),
    ],
)
def test_stabilising(bonus, saves, state, tries):
    result = resolve({"procedure": "stabilise", "setup": {"save_bonus": bonus}, "answers": {"save": saves}})
    assert (result["state"], result["tries"]) == (state, tries)


def test_an_instant_kill_waits_for_the_gm_and_knows_no_mercy():
    declared = Attack((HERO,), (OGRE,), Stakes(mercy=True, effect=KILL))
    assert play(attack(declared), attack=11, effect=True).outcome.figures[1].state is State.DEAD
    assert play(attack(declared), attack=11, effect=False).outcome.figures[1].standing


def test_a_horde_passes_over_whoever_has_just_fallen():
    scene = play(attack(Attack(horde(5), (HERO, OGRE))), attack=[15, 10, 15, 11, 11])
    assert [each.taken for each in scene.outcome.figures[-2:]] == [2, 2]


@pytest.mark.parametrize("numbers", [{"ac": 7}, {"level": 3}, {"attack_bonus": 1}])
def test_a_true_mook_is_weak(numbers):
    with pytest.raises(Refused, match="A true mook has"):
        Stats(role=Role.MOOK, **numbers)


@pytest.mark.parametrize(("dice", "wounds"), [(0, 0), (1, 1), (3, 1), (4, 2), (7, 3)])
def test_a_spell_deals_a_wound_for_each_two_dice(dice, wounds):
    scene = play(cast(Casting(HERO, Spell(needs=65, damage_dice=dice), (OGRE,))), spell=65)
    assert scene.outcome.figures[0].taken == wounds


def test_a_failed_spell_is_left_to_the_gm():
    casting = Casting(HERO, Spell(needs=as_d20_target(65), on_d20=True, damage_dice=2), (OGRE,))
    assert "The GM resolves it" in play(cast(casting), spell=7).log
    assert "Ogre takes 1 wound" in play(cast(casting), spell=8).log


def test_getting_up_starts_the_saves_anew():
    assert play(change_wounds(HERO.but(taken=2, failed_saves=4, stable=True), -1)).outcome == HERO.but(
        taken=1
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_rush_deals_a_wound_a_hit_and_with_mercy_kills_nobody(seed):
    chance = random.Random(seed)
    faces = [chance.randint(1, 19) for _ in range(chance.randint(2, 40))]
    scene = play(attack(Attack(horde(len(faces)), (HERO, OGRE), Stakes(mercy=True))), attack=faces)
    *mooks, hero, ogre = scene.outcome.figures
    assert sum(each.hits for each in mooks) == hero.taken + ogre.taken <= sum(face >= 11 for face in faces)
    assert State.DEAD not in (hero.state, ogre.state)
