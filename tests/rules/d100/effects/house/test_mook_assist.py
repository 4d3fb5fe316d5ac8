import pytest

from rules.record import Refused
from tests.rules.scenes import blade, elite, fires, game, gun, mooks, pc, strikes, troop

ASSIST = game("dh2", "mook_assist")


def kill_squad(*house_rules, helpers=3):
    """The source's example: a half-aimed burst at short range, at AP 6 behind AP 10."""
    return fires(
        troop(bs=35, fel=30),
        gun("1d10+3", pen=3),
        at=pc(t=35, wounds=18, armour={"body": 6, "arms": 6}),
        under=game("dh1", "no_toughness_soak", *house_rules),
        helpers=mooks(helpers),
        mode="semi",
        aim="half",
        distance=30,
        cover=10,
    )


def test_the_kill_squads_burst():
    shot = kill_squad("mook_assist").rolling(attack=34, damage=[2, 8, 10])
    assert shot.verdict == (80, "pass", 4)
    assert (shot.places, shot.damage, shot.wounds) == (["body", "body", "arm"], [8, 14, 16], [0, 1, 3])
    assert (shot.weapon.ammo, shot.target.wounds_left) == (27, 14)


def test_its_sum_names_every_term():
    terms = {term.label: term.value for term in kill_squad("mook_assist").sum.terms}
    assert terms == {"BS": 35, "semi-auto": 10, "aim": 10, "short range": 10, "helpers": 15}


def test_fury_of_the_mook_raises_every_hit_of_the_burst():
    shot = kill_squad("mook_assist", "fury_of_the_mook").rolling(attack=34, damage=[2, 8, 10])
    assert (shot.places, shot.damage, shot.wounds) == (["body", "body", "arm"], [9, 15, 17], [0, 2, 4])


def test_one_degree_does_not_replace_a_modifier_of_three():
    shot = kill_squad("mook_assist", "fury_of_the_mook").rolling(attack=64, damage=10)
    assert (shot.verdict, shot.places, shot.damage, shot.wounds) == ((80, "pass", 1), ["body"], [16], [3])


@pytest.mark.parametrize(
    ("declared", "why"),
    [
        (kill_squad("mook_assist", helpers=4), "at most 3 helpers"),
        (kill_squad(), "“Mooks assist an attack” is off"),
        (kill_squad("pc_assist"), "“Mooks assist an attack” is off"),
        (fires(elite(), helpers=mooks(1), under=ASSIST), "Only Troops and PCs"),
        (fires(troop(), helpers=mooks(1, conditions=["stunned"]), under=ASSIST), "Mook1 is stunned"),
    ],
)
def test_help_that_is_not_allowed(declared, why):
    with pytest.raises(Refused, match=why):
        declared.rolling(attack=34, damage=5)


def test_in_melee_helpers_replace_ganging_up_and_double_team_stays():
    declared = strikes(
        troop(talents=["Double Team"]),
        blade("1d10+1"),
        at=pc(wounds=12),
        helpers=mooks(2),
        ganging_up=3,
        under=ASSIST,
    )
    blow = declared.rolling(attack=33, damage=5)
    assert (blow.verdict, blow.places, blow.damage, blow.wounds) == ((60, "pass", 4), ["body"], [11], [8])


def test_a_mook_with_no_helpers_still_gangs_up():
    assert strikes(troop(), ganging_up=3, under=ASSIST).needs == 60


def test_help_counts_towards_the_limit_of_sixty():
    assert fires(troop(), helpers=mooks(3), aim="full", distance=2, under=ASSIST).needs == 90
