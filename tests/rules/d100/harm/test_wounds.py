import pytest

from rules.d100.harm.wounds import health
from tests.rules.scenes import DH2, brute, fires, game, pc, troop

TROOPS = game("dh2", "troops")


@pytest.mark.parametrize(
    ("damage", "word"), [(0, "unhurt"), (4, "hurt"), (5, "badly hurt"), (10, "near death")]
)
def test_health_in_a_word(damage, word):
    assert health(troop(damage=damage)) == word


@pytest.mark.parametrize(("die", "dead"), [(4, False), (5, True), (9, True)])
def test_a_troop_dies_at_no_wounds_and_takes_no_critical_damage(die, dead):
    ganger = fires(pc(bs=40), at=troop(wounds=5), under=TROOPS).rolling(attack=44, damage=die).target
    assert (ganger.dead, ganger.critical) == (dead, 0)


@pytest.mark.parametrize(("target", "rules"), [(troop(wounds=5), DH2), (brute(wounds=5), TROOPS)])
def test_anyone_else_goes_into_critical_damage(target, rules):
    hurt = fires(pc(bs=40), at=target, under=rules).rolling(attack=44, damage=6).target
    assert (hurt.dead, hurt.critical) == (False, 1)


def test_righteous_fury_kills_a_troop_through_any_armour():
    assert fires(pc(bs=40), at=troop(armour=20), under=TROOPS).rolling(attack=44, damage=10).target.dead


@pytest.mark.parametrize(
    ("fury", "dead"), [({"confirm": 20, "fury_damage": 1}, True), ({"confirm": 90}, False)]
)
def test_in_the_old_lines_that_fury_must_be_confirmed(fury, dead):
    declared = fires(pc(bs=50), at=troop(armour=20), under=game("rt", "troops"))
    shot = declared.rolling(attack=44, damage=10, **fury)
    assert (shot.wounds, shot.target.dead) == ([0], dead)
