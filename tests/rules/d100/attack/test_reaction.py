import pytest

from rules.d100.attack.procedure import attack
from tests.rules.scenes import blade, elite, fires, game, pc, rolled, so_far, strikes, waiting_for

GUNNER = elite(bs=60, ws=60)


def nimble(**sheet):
    return pc(ag=40, ws=50, wounds=30, skills={"dodge": 0, "parry": 0}, **sheet)


def test_a_dodge_of_two_degrees_takes_the_last_two_hits_off_five():
    shot = fires(GUNNER, at=nimble(), mode="full").rolling(
        attack=10, react="dodge", reaction=35, damage=[4, 5, 6]
    )
    assert (shot.verdict, shot.weapon.ammo) == ((50, "pass", 5), 20)
    assert (shot.places, shot.damage, shot.wounds) == (["head", "head", "arm"], [7, 8, 9], [4, 5, 6])


@pytest.mark.parametrize(("dodge", "hits"), [(41, 4), (35, 3), (20, 1)])
def test_an_old_dodge_removes_one_hit_and_one_for_each_degree(dodge, hits):
    declared = fires(GUNNER, at=nimble(), mode="full", under=game("dh1"))
    assert len(declared.rolling(attack=44, react="dodge", reaction=dodge, damage=1).hits) == hits


def test_the_target_is_asked_before_damage_is_rolled():
    progress = so_far(attack(fires(GUNNER, at=nimble()).attack), {"attack#1": rolled(44)})
    assert waiting_for(progress) == [("react#1", "vex")]


def test_a_parry_stops_a_blow_but_is_no_use_against_a_bullet():
    assert (
        strikes(GUNNER, at=nimble(weapons=[blade()])).rolling(attack=44, react="parry", reaction=50).hits
        == ()
    )
    offered = fires(GUNNER, at=nimble()).rolling(attack=44, damage=1).question("react").options
    assert [option.key for option in offered] == ["dodge", "none"]


def test_one_reaction_a_round_even_if_it_fails():
    vex = fires(GUNNER, at=nimble()).rolling(attack=44, react="dodge", reaction=90, damage=1).target
    assert "react" not in fires(GUNNER, at=vex).rolling(attack=44, damage=1).asked
    assert "react" in fires(GUNNER, at=vex, round=2).rolling(attack=44, damage=1).asked


def test_taking_the_hit_keeps_the_reaction():
    vex = fires(GUNNER, at=nimble()).rolling(attack=44, react="none", damage=1).target
    assert "react" in fires(GUNNER, at=vex).rolling(attack=44, damage=1).asked


def test_a_shot_before_initiative_can_be_dodged():
    shot = fires(GUNNER, at=nimble(), round=0).rolling(attack=44, react="dodge", reaction=20)
    assert shot.hits == ()
    assert "already attacked" not in shot.log


@pytest.mark.parametrize(
    "scene",
    [
        {"at": nimble(conditions=["stunned"])},
        {"at": nimble(conditions=["unconscious"])},
        {"at": nimble(reacts="never")},
        {"at": nimble(), "circumstances": ["unaware"]},
    ],
)
def test_those_who_cannot_or_will_not_react_are_not_asked(scene):
    assert fires(GUNNER, **scene).rolling(attack=44, damage=9).asked == ["attack", "damage"]


def test_a_standing_order_takes_the_better_skill_without_asking():
    blow = strikes(GUNNER, at=nimble(reacts="always", weapons=[blade()])).rolling(attack=44, reaction=45)
    assert (blow.asked, blow.hits) == (["attack", "reaction"], ())
    assert blow.question("reaction").automatic


def test_fate_re_rolls_a_dodge():
    shot = fires(GUNNER, at=nimble(fate=1)).rolling(
        attack=44, react="dodge", reaction=[90, 20], reaction_reroll=True
    )
    assert (shot.hits, shot.target.fate) == ((), 0)


def test_fate_dodges_one_more_hit():
    declared = fires(GUNNER, at=nimble(fate=1), mode="semi")
    assert declared.rolling(attack=44, react="dodge", reaction=40, reaction_extra_degree=True).hits == ()
