"""Talents for taking harm, healing and moving. Every characteristic is 30 unless a scene says."""

import pytest

from rules.d100.actions.catalogue import READY_ACTIONS
from rules.d100.actions.initiative import Entrant, Initiative, roll_initiative
from rules.d100.actions.scene import Scene
from rules.d100.actions.upkeep import end_fight, end_turn
from rules.d100.attack.declaration import offers
from rules.d100.attack.spending import halves_taken
from rules.d100.character.bonuses import Movement, movement
from rules.d100.character.conditions import Condition
from rules.d100.character.uses import HALF_ACTIONS
from rules.d100.harm.by_hand import Adjustment, What, adjust, fall
from rules.d100.harm.fatigue import tire
from tests.rules.scenes import DH2, brute, fires, game, gun, pc, play, strikes


def does(action, actor, line="dh2", answers=None, **scene):
    return play(READY_ACTIONS[action].play(Scene(rules=game(line), actor=actor, **scene)), answers)


@pytest.mark.parametrize(("roll", "stunned"), [(30, False), (31, True)])
def test_iron_jaw_may_cancel_a_stun(roll, stunned):
    shot = fires(pc(bs=50), gun("3", "Concussive (1)"), at=brute(talents=["Iron Jaw"]))
    shot = shot.rolling(attack=44, concussive=90, iron_jaw=roll)
    assert ("stunned" in shot.target.conditions) == stunned
    assert "Iron Jaw" in shot.log and "Iron Jaw" not in shot.log_for("vex")


@pytest.mark.parametrize(
    ("line", "dice", "fatigue", "dead"),
    [
        ("dh2", {"die_hard": 30}, 0, False),
        ("dh2", {"die_hard": 31}, 1, False),
        ("dw", {"blood_loss": [10, 11]}, 0, False),
        ("dw", {"blood_loss": [10, 10]}, 0, True),
    ],
)
def test_die_hard_against_blood_loss(line, dice, fatigue, dead):
    after = play(end_turn(game(line), pc(talents=["Die Hard"], conditions=["blood_loss"])), **dice).outcome
    assert (after.fatigue, after.dead) == (fatigue, dead)


def test_never_die_puts_off_a_critical_effect_until_the_fight_ends_for_one_fate_point():
    vex = pc(talents=["Never Die"], side="party", fate=2, damage=10, reacts="never")
    vex = fires(brute(bs=50), gun("10"), at=vex).rolling(attack=44, never_die=True).target  # body, level 7
    vex = play(tire(DH2, vex, 1)).outcome
    assert (vex.critical, vex.fate, vex.fatigue, vex.conditions, vex.injuries) == (7, 1, 0, {}, ())
    vex = play(end_fight(DH2, vex)).outcome
    assert (vex.fatigue, vex.conditions, vex.injuries) == (2 + 1, {"blood_loss": 0}, ("Internal injuries",))


def test_duty_unto_death_is_free_but_only_in_a_fight_and_death_does_not_wait():
    vex, under = pc(talents=["Duty Unto Death"], damage=10), game("dw")
    assert [play(tire(under, who, 1)).outcome.fatigue for who in (vex.but(side="party"), vex)] == [0, 1]
    assert (
        fires(brute(bs=50), gun("20"), at=vex.but(side="party"), under=under).rolling(attack=44).target.dead
    )


@pytest.mark.parametrize(
    ("line", "medic", "patient", "critical", "target", "healed"),
    [
        ("dh2", ["Superior Chirurgeon"], [], 2, 52 + 20 - 10, 4 + 6),
        ("dh2", ["Superior Chirurgeon"], [], 0, 52 + 20, 10),
        ("dh2", [], ["Hardy"], 2, 52, 4 + 5),
        ("dh1", [], ["Hardy"], 2, 52, 4),
        ("dh1", ["Master Chirurgeon"], [], 2, 52 + 10, 2),
    ],
)
def test_first_aid_on_a_roll_of_15(line, medic, patient, critical, target, healed):
    bram = pc("Bram", int=42, skills={"medicae": 10}, talents=medic)
    aid = does(
        "first-aid", bram, line, {"test": 15}, target=pc(damage=10, critical=critical, talents=patient)
    )
    vex = aid.outcome[-1]
    assert (aid.question("test").sum.total, 10 + critical - vex.damage - vex.critical) == (target, healed)


@pytest.mark.parametrize(("talent", "damage"), [("Jaded", 9), ("Hardy", 9 - 3), ("Autosanguine", 9 - 6)])
def test_three_days_of_rest_on_heavy_damage(talent, damage):
    assert does("rest", pc(damage=9, talents=[talent]), days=3).outcome[0].damage == damage


def test_sound_constitution_is_already_in_the_wounds_on_a_sheet():
    target = pc(wounds=12, talents=["Sound Constitution x2"])
    assert fires(brute(bs=50), gun("16"), at=target).rolling(attack=44).target.critical == 16 - 3 - 12


@pytest.mark.parametrize(
    ("line", "talents", "sheet", "dice", "total"),
    [
        ("rt", ["Lightning Reflexes"], {}, 6, 6 + 4 + 4),
        ("rt", ["Lightning Reflexes"], {"unnatural": {"ag": 2}}, 6, 6 + 4 * 3),
        ("ow", ["Lightning Reflexes"], {}, [3, 6], 6 + 4),
        ("ow", ["Lightning Reflexes", "Paranoia"], {}, [3, 6], 6 + 4 + 2),
        ("ow", ["Combat Sense"], {"per": 60}, 6, 6 + 6),
        ("ow", ["Combat Sense"], {}, 6, 6 + 4),
        ("dh2", ["Constant Vigilance (Intelligence)"], {"int": 50, "per": 70}, [3, 6], 6 + 5),
        ("dh2", ["Constant Vigilance", "Combat Sense"], {"int": 50, "per": 70}, [3, 6], 6 + 7),
    ],
)
def test_initiative_with_an_agility_bonus_of_4(line, talents, sheet, dice, total):
    setup = Initiative(game(line), (Entrant("vex", pc(ag=40, talents=talents, **sheet)),))
    assert play(roll_initiative(setup), {"vex.initiative": dice}).outcome[0][0] == total


@pytest.mark.parametrize(("roll", "surprised"), [(30, False), (31, True)])
def test_rapid_reaction_may_cancel_surprise(roll, surprised):
    ambush = adjust(
        DH2, pc(talents=["Rapid Reaction"]), Adjustment(What.AFFLICT, condition=Condition.SURPRISED)
    )
    assert ("surprised" in play(ambush, rapid_reaction=roll).outcome.conditions) == surprised


def test_sprint_and_preternatural_speed():
    vex = pc(talents=["Sprint", "Preternatural Speed"])
    assert movement(DH2, vex) == Movement(3, 6 + 3, 9 * 2, 18)
    assert movement(game("dw"), vex).charge == 9
    assert [halves_taken(strikes(who, mode="swift", under=game("dw")).attack) for who in (vex, pc())] == [
        1,
        2,
    ]


def test_leap_up_takes_no_action():
    (vex,) = does("stand", pc(talents=["Leap Up"], conditions=["prone"]), round=1).outcome
    assert (vex.conditions, vex.used(HALF_ACTIONS, 1)) == ({}, 0)


@pytest.mark.parametrize(
    ("line", "metres", "dice", "wounds"),
    [
        ("dh2", 8, {"damage": 5}, 5 + 8 - 3 - 3),
        ("dh2", 3, {}, 0),
        ("dh1", 8, {"catfall": 10, "damage": 5}, 5 + 8 - 2 * 3 - 3),
        ("dh1", 8, {"catfall": 31, "damage": 5}, 5 + 8 - 3),
    ],
)
def test_catfall_shortens_a_fall(line, metres, dice, wounds):
    assert play(fall(game(line), pc(talents=["Catfall"]), metres), **dice).outcome.damage == wounds


def test_assassin_strike_slips_away_once_a_round():
    vex = pc(talents=["Assassin Strike"], skills={"acrobatics": 0})
    blow = strikes(vex, using=["Assassin Strike"]).rolling(attack=90, assassin_strike=30)
    assert "slips away, and draws no attack: up to 3 m" in blow.log
    assert [bool(offers(strikes(blow.attacker, round=each).attack)) for each in (1, 2)] == [False, True]
