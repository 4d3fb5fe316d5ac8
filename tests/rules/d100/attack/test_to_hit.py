import pytest

from rules.record import Refused
from tests.rules.scenes import NEW_LINES, OLD_LINES, brute, fires, game, gun, pc, strikes

VEX = pc(ws=40, bs=40)


@pytest.mark.parametrize(
    ("attacks", "mode", "old", "new"),
    [
        (fires, "single", 40, 50),
        (fires, "semi", 50, 40),
        (fires, "full", 60, 30),
        (fires, "called", 20, 20),
        (strikes, "single", 40, 50),
        (strikes, "charge", 50, 60),
        (strikes, "all_out", 60, 70),
    ],
)
def test_each_mode_in_each_line(attacks, mode, old, new):
    assert {attacks(VEX, mode=mode, under=game(line)).needs for line in OLD_LINES} == {old}
    assert {attacks(VEX, mode=mode, under=game(line)).needs for line in NEW_LINES} == {new}


@pytest.mark.parametrize(
    ("metres", "modifier"),
    [(2, 30), (2.5, 10), (50, 10), (51, 0), (200, 0), (201, -10), (300, -10), (301, -30), (400, -30)],
)
def test_the_edges_of_each_range_band(metres, modifier):
    assert fires(VEX, distance=metres).needs == 50 + modifier


@pytest.mark.parametrize(
    ("circumstance", "shooting", "melee"),
    [
        ({"aim": "half"}, 10, 10),
        ({"aim": "full"}, 20, 20),
        ({"band": "point_blank"}, 30, 0),
        ({"at": brute(size=6)}, 20, 20),
        ({"at": brute(size=3)}, -10, -10),
        ({"circumstances": ["running"]}, -20, 20),
        ({"circumstances": ["into_melee"]}, -20, 0),
        ({"circumstances": ["unaware"]}, 30, 30),
        ({"at": brute(conditions=["stunned"])}, 20, 20),
        ({"at": brute(conditions=["prone"])}, -10, 10),
        ({"ganging_up": 2}, 0, 10),
        ({"ganging_up": 5}, 0, 20),
        ({"modifier": -15, "reason": "smoke"}, -15, -15),
    ],
)
def test_circumstances_at_range_and_in_melee(circumstance, shooting, melee):
    assert fires(VEX, **circumstance).needs == 50 + shooting
    assert strikes(VEX, **circumstance).needs == 50 + melee


def test_double_team_needs_someone_to_team_with():
    brawler = pc(ws=40, talents=["Double Team"])
    assert [strikes(brawler, ganging_up=odds).needs for odds in (1, 2, 3)] == [50, 70, 80]


def test_the_pinned_shoot_badly():
    assert fires(pc(bs=40, conditions=["pinned"])).needs == 30


def test_bonuses_stop_at_sixty():
    assert fires(VEX, aim="full", distance=1, circumstances=["unaware"]).needs == 100


@pytest.mark.parametrize(
    ("line", "mode", "target", "hits"),
    [
        ("dh1", "semi", 70, [1, 1, 2, 2, 3, 3, 3]),
        ("dh1", "full", 80, [1, 2, 3, 4, 5, 6, 7]),
        ("ow", "semi", 70, [1, 1, 2, 2, 3, 3, 3]),
        ("ow", "full", 60, [1, 2, 3, 4, 5, 6]),
    ],
)
def test_hits_for_each_ten_under_the_target(line, mode, target, hits):
    declared = fires(pc(bs=60 if line == "dh1" else 70), mode=mode, under=game(line))
    rolls = range(target, target - 10 * len(hits), -10)
    assert [len(declared.rolling(attack=roll, damage=1).hits) for roll in rolls] == hits


def test_a_burst_is_held_to_the_rounds_left():
    shot = fires(pc(bs=60), gun(ammo=2), mode="full").rolling(attack=14, damage=5)
    assert (shot.places, shot.damage, shot.wounds) == (["body", "body"], [8, 8], [5, 5])
    assert shot.weapon.ammo == 0


@pytest.mark.parametrize(
    ("mode", "qualities", "jams_from"),
    [
        ("single", [], 96),
        ("semi", [], 94),
        ("full", [], 94),
        ("single", ["Unreliable"], 91),
        ("full", ["Reliable"], 100),
    ],
)
def test_where_jams_begin(mode, qualities, jams_from):
    declared = fires(VEX, gun("1d10", *qualities), mode=mode)
    assert not declared.rolling(attack=jams_from - 1).weapon.jammed
    assert declared.rolling(attack=jams_from).weapon.jammed


def test_a_jam_misses_even_under_the_target_and_spends_nothing():
    declared = fires(pc(bs=70), mode="semi", distance=2)
    shot = declared.rolling(attack=94)
    assert (shot.verdict, shot.result.jammed) == ((100, "fail", 1), True)
    assert (shot.hits, shot.weapon.ammo, declared.sum.chance) == ((), 30, 93)


def test_swords_and_thrown_knives_do_not_jam():
    assert not strikes(VEX).rolling(attack=100).weapon.jammed
    assert not fires(VEX, gun(**{"class": "thrown"})).rolling(attack=100).weapon.jammed


@pytest.mark.parametrize(
    ("declared", "why"),
    [
        (fires(VEX, distance=401), "reaches 400 m"),
        (fires(VEX, gun(ammo=0)), "empty: reload"),
        (fires(VEX, gun(jammed=True)), "jammed: clear"),
        (fires(VEX, gun(rof="S/3/-"), mode="full"), "has no full auto"),
        (fires(VEX, gun(rof="-/-/10")), "has no single attack"),
        (strikes(VEX, mode="semi"), "has no semi-auto"),
        (fires(pc(conditions=["prone", "stunned"])), "Vex is stunned, and cannot act"),
        (fires(VEX, at=brute(conditions=["dead"])), "cannot be targeted"),
    ],
)
def test_an_attack_that_cannot_be_made(declared, why):
    with pytest.raises(Refused, match=why):
        declared.rolling(attack=1, damage=5)
