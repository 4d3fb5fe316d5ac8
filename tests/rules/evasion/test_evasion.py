import random

import pytest

from rules.cases import resolve
from rules.evasion.charts import Charts, Worth
from rules.evasion.numbers import defence, to_hit, to_save
from rules.evasion.report import report
from rules.evasion.units import Fielded, Model, Role, Stance, Terrain, UnderFire, Unit, Weapon
from rules.evasion.volley import Fire, Sight, Volley, slain, volley
from rules.questions import Answer, Choice, How, Roll
from rules.record import Refused
from rules.replay import run
from rules.sides import Side
from tests.rules.scenes import play

RIFLE, LANCE = Weapon("Rifle", 3), Weapon("Lance", 9, damage=3)
LIGHT = Unit(name="Light", evasion=3, models=(Model("Trooper", 8), Model("Gunner", 2)))
HEAVY = Unit(name="Heavy", role=Role.ARMOURED, evasion=2, armour=5, models=(Model("Knight", 5),))
BEAST = Unit(name="Beast", role=Role.BIG, evasion=1, armour=7, wounds=3, models=(Model("Beast"),))
DUG_IN, RUINS = Stance(concealed=True), Stance(terrain=Terrain.RUINS)


def shooting(target, *fire, **manner):
    sides = {"attacker": Side("Red", "red"), "defender": Side("Blue", "blue")}
    return Volley(shooters="Reds", bs=3, fire=fire, target=target, **sides, **manner)


def case(answers, target, **setup):
    target = {"models": 10, "evasion": 3, "concealed": True} | target
    setup = {"bs": 3, "s": 3, "target": target} | setup
    return resolve({"procedure": "evasion_volley", "setup": setup, "answers": answers})


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (
            lambda: case({"hit": [4, 5, 6, 5], "save": [1, 2, 6], "pick": [6]}, {}, shots=4),
            {
                "hit_on": 5,
                "defence": 6,
                "save_on": 2,
                "hits": 3,
                "failed_saves": 1,
                "attacker_picks": 1,
                "casualties": 1,
                "suppressed": True,
            },
        ),
        (
            lambda: case({"hit": [4, 5, 6, 5], "save": [3, 2, 6]}, {"moved": True}, shots=4),
            {"hit_on": 5, "defence": 3, "save_on": 4, "casualties": 2},
        ),
        (
            lambda: case({"hit": 4, "save": [4, 5]}, {"models": 5, "evasion": 2, "armour": 5}, shots=2, s=6),
            {"hit_on": 4, "defence": 5, "save_on": 5, "casualties": 1},
        ),
        (
            lambda: case(
                {"hit": [6, 6, 5], "hit_again": [6, 5], "save": 6},
                {"gone_to_ground": True},
                shots=3,
                long_range=True,
            ),
            {"hit_on": 7, "hits": 1},
        ),
        (
            lambda: case(
                {"hit": 6},
                {"models": 8, "evasion": 1, "armour": 4, "w": 3, "concealed": False},
                shots=3,
                s=9,
                damage=2,
            ),
            {"save_on": 7, "failed_saves": 3, "casualties": 1, "suppressed": False},
        ),
    ],
    ids=["dug in", "on the move", "armour gains nothing", "a 6 and a 6", "no carrying over"],
)
def test_cases(result, expected):
    assert expected.items() <= result().items()


def test_limits_are_refused_before_any_roll():
    assert "at most 1000" in case({}, {}, shots=1001)["refused"]
    assert "1 to 200, not 201" in case({}, {"models": 201}, shots=1)["refused"]


def test_terrain_adds_after_doubling_or_after_its_fixed_value():
    assert defence(Charts(), RIFLE, LIGHT, RUINS) == 7
    assert defence(Charts(), RIFLE, LIGHT, RUINS.but(moved=True, gone_to_ground=True)) == 4
    assert defence(Charts(fixed_values=True, terrain={Terrain.RUINS: Worth(1, 5)}), RIFLE, LIGHT, RUINS) == 9


def test_a_weapon_trades_armour_for_cover():
    torch = Weapon("Torch", 4, against_cover=2, against_armour=-1)
    assert defence(Charts(), torch, LIGHT, DUG_IN) == 4
    assert defence(Charts(), torch, LIGHT, Stance()) == 3
    assert defence(Charts(), torch, HEAVY, DUG_IN) == 6


def test_an_edited_cell_shows_in_the_working():
    charts = Charts(hit={"3_4": 3}, save={"3_6": 5})
    working = to_hit(charts, 3, LIGHT, DUG_IN, long_range=False)
    assert ([term.value for term in working.terms], working.total) == ([4, 3, 1, -3, -2], 3)
    assert to_save(charts, RIFLE, LIGHT, DUG_IN).total == 5


def test_area_terrain_blocks_sight_or_conceals():
    with pytest.raises(Refused, match="blocks sight"):
        shooting(Fielded.fresh(LIGHT), Fire(RIFLE, 1), sight=Sight.BLOCKED)
    assert shooting(Fielded.fresh(LIGHT), Fire(RIFLE, 1), sight=Sight.NEAR).to_hit(Fire(RIFLE, 1)).total == 5


def test_the_attacker_picks_for_a_six_and_the_defender_picks_the_rest():
    setup = shooting(Fielded.fresh(LIGHT), Fire(RIFLE, 4))
    scene = play(
        volley(setup), {"hit.0": 6, "save.0": [1, 1, 3, 4]}, pick=[6, 5], picked="1x1", casualty="0x2"
    )
    assert scene.outcome.target.left == (6, 1)
    assert (scene.question("picked").seat, scene.question("casualty").seat) == ("red", "blue")


def test_excess_damage_stays_with_its_model():
    assert (slain([5, 5], 2), slain([1, 1], 3), slain([1, 3, 2], 3)) == (2, 0, 2)


def test_hits_add_up_over_a_phase_for_one_marker():
    target, markers = Fielded.fresh(LIGHT), []
    for shots in (3, 1, 1, 2):  # 4 hits are more than half of those left, but not of the 10 that began
        target = play(volley(shooting(target, Fire(LANCE, shots))), {"hit.0": 6}).outcome.target
        markers.append(target.markers)
    assert (markers, target.phase) == ([0, 0, 1, 1], UnderFire(7, 7, True))


def test_the_report_says_where_each_aim_fails():
    def verdicts(weapons, cover):
        findings = report(Charts(), [LIGHT, HEAVY.but(armour=4), BEAST], weapons, cover)
        return [[each and each.holds for each in finding.verdicts] for finding in findings], findings

    holds, _ = verdicts([RIFLE], Terrain.WOODS)
    assert holds == [[True, True, None, None], [True, None, True, None], [True, None, None, True]]
    holds, findings = verdicts([RIFLE, LANCE], Terrain.RUINS)
    assert holds == [[False, False, None, None], [False, None, False, None], [True, None, None, False]]
    assert [[aims for _, aims in each.cells] for each in findings] == [[[], [1, 2]], [[3], [1]], [[], [4]]]


def any_volley(luck):
    pick = luck.randint
    models = tuple(Model(f"Row {row}", pick(1, 12)) for row in range(pick(1, 3)))
    unit = Unit(name="Target", evasion=pick(0, 5), armour=pick(0, 8), wounds=pick(1, 3), models=models)
    stance = Stance(*(luck.random() < 0.4 for _ in range(3)), luck.choice(list(Terrain)))
    weapons = [Weapon("Gun", pick(1, 10), 1, pick(1, 4), pick(-2, 2), pick(-2, 2)) for _ in range(pick(1, 3))]
    return shooting(Fielded.fresh(unit).but(stance=stance), *(Fire(each, pick(1, 40)) for each in weapons))


def played_anyhow(setup, luck):
    faces = {}

    def source(asked):
        match asked.question:
            case Roll(dice=dice):
                faces[asked.name] = tuple(luck.randint(1, 6) for _ in range(dice.count))
                return Answer(faces[asked.name], How.ROLLED)
            case Choice(options=options):
                return Answer(luck.choice(options).key)

    return run(volley(setup), source).outcome, faces


def test_hits_are_neither_made_nor_lost_between_steps():
    for luck in map(random.Random, range(300)):
        after, faces = played_anyhow(setup := any_volley(luck), luck)
        for at, (fire, tally) in enumerate(zip(setup.fire, after.tallies, strict=True)):
            needs, saves = min(6, setup.to_hit(fire).total), faces.get(f"save.{at}", ())
            assert len(faces[f"hit.{at}"]) == fire.shots
            assert tally.hits == sum(
                face >= needs for face in faces.get(f"hit_again.{at}", faces[f"hit.{at}"])
            )
            assert len(saves) == (tally.hits if setup.to_save(fire).total < 7 else 0)
            assert tally.saved == sum(face >= setup.to_save(fire).total for face in saves)
            assert tally.saved + tally.failed == tally.hits
        assert after.target.phase.hits == sum(tally.hits for tally in after.tallies)


def test_casualties_never_exceed_unsaved_wounds():
    for luck in map(random.Random, range(300)):
        after, _ = played_anyhow(setup := any_volley(luck), luck)
        damage = sum(tally.failed * tally.weapon.damage for tally in after.tallies)
        assert after.attacker_picks <= after.casualties <= sum(tally.failed for tally in after.tallies)
        assert after.casualties * setup.target.unit.wounds <= damage
        assert after.target.size == setup.target.size - after.casualties
        assert min(after.target.left) >= 0
