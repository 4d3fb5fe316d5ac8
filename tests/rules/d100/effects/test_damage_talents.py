"""Talents that make a hit do more. The attacker has WS and BS 52, SB 3 and PerB 3; a target has TB 3."""

import pytest

from rules.d100.attack.declaration import offers
from rules.d100.attack.reaction import reactions
from rules.d100.character.weapon import BARE_HANDS
from rules.record import Refused
from tests.rules.scenes import blade, brute, elite, fires, game, gun, pc, strikes


def veteran(*talents, **sheet):
    return pc(ws=52, bs=52, talents=talents, **sheet)


@pytest.mark.parametrize(("line", "more"), [("ow", 3), ("rt", 2)])
def test_crushing_blow_adds_to_blows_only(line, more):
    vex = veteran("Crushing Blow")
    assert strikes(vex, under=game(line)).rolling(attack=44, damage=6).damage == [6 + 3 + more]
    assert fires(vex, under=game(line)).rolling(attack=44, damage=6).damage == [6 + 3]


KNIFE, POWER_FIST = blade(name="Combat knife"), blade(name="Power fist")


@pytest.mark.parametrize(
    ("talent", "line", "weapon", "dice", "more"),
    [
        ("Crack Shot", "ow", gun(), {}, 2),
        ("Crack Shot", "ow", blade(), {}, 0),
        ("Crippling Strike", "dh1", blade(), {"crippling_strike": 4}, 3),
        ("Crippling Strike", "dw", blade(), {}, 4),
        ("Crippling Strike", "bc", blade(), {}, 2),
        ("Crippling Strike", "bc", gun(), {}, 0),
        ("Street Fighting", "rt", KNIFE, {}, 2),
        ("Street Fighting", "ow", KNIFE, {}, 3),
        ("Street Fighting", "ow", POWER_FIST, {}, 0),
        ("Deathdealer (Ranged)", "dh2", gun(), {}, 3),
        ("Deathdealer (Melee)", "dh2", gun(), {}, 0),
    ],
)
def test_more_critical_damage_only_once_some_is_done(talent, line, weapon, dice, more):
    def critical(wounds, **dice):
        shot = fires(veteran(talent), weapon, at=elite(wounds=wounds), under=game(line))
        return shot.rolling(attack=44, damage=5, **dice).target.critical  # 5 + 3 - TB 3

    assert (critical(4, **dice), critical(5)) == (1 + more, 0)


def test_hammer_blow_gains_pen_and_concussive_on_an_all_out_attack():
    vex, maul, target = veteran("Hammer Blow", s=50), blade("1d10+2", pen=2), brute(t=42, armour=6)
    blow = strikes(vex, maul, at=target, mode="all_out").rolling(attack=44, damage=6, concussive=47)
    assert (blow.wounds, blow.target.conditions) == ([13 - 1 - 4], {"stunned": 3, "prone": 0})
    assert strikes(vex, maul, at=target).rolling(attack=44, damage=6).wounds == [13 - 4 - 4]
    in_deathwatch = strikes(vex, maul, at=target, mode="all_out", under=game("dw"))
    assert in_deathwatch.rolling(attack=44, damage=6, shocking=1).wounds == [8]


def test_eye_of_vengeance_buys_the_degrees_in_damage_and_pen():
    def shot(fate=1, **manner):
        return fires(veteran("Eye of Vengeance", fate=fate), at=brute(armour=5), **manner)

    avenged = shot(using=["Eye of Vengeance"]).rolling(attack=44, damage=6)  # against 62: 3 degrees
    assert (avenged.wounds, avenged.attacker.fate) == ([6 + 3 + 3 - (5 - 3) - 3], 0)
    assert shot().rolling(attack=44, damage=6).wounds == [1]
    assert [bool(offers(each.attack)) for each in (shot(), shot(0), shot(mode="semi"))] == [
        True,
        False,
        False,
    ]
    with pytest.raises(Refused, match="no Fate left"):
        shot(0, using=["Eye of Vengeance"]).rolling()


def test_flesh_render_keeps_the_best_of_three_tearing_dice():
    vex = veteran("Flesh Render")
    assert strikes(vex, blade("1d10", "Tearing")).rolling(attack=44, damage=[2, 5, 8]).damage == [8 + 3]
    assert strikes(vex).rolling(attack=44, damage=5).damage == [5 + 3]


@pytest.mark.parametrize(
    ("talents", "line", "wounds"),
    [
        (["Unarmed Warrior"], "rt", 9 - 3 + 3 - 2 * 2 - 3),
        (["Unarmed Warrior"], "ow", 7 + 3 - 2 - 3),
        (["Unarmed Warrior", "Unarmed Master"], "rt", 9 + 3 - 2 - 3),
        (["Unarmed Specialist"], "dh2", 9 + 3 - 2 - 3),
    ],
)
def test_trained_hands_hit_harder_and_parry(talents, line, wounds):
    vex, under = veteran(*talents), game(line)
    punch = strikes(vex, BARE_HANDS, at=brute(armour=2), under=under)
    assert punch.rolling(attack=44, damage=9).wounds == [wounds]
    assert "parry" in reactions(strikes(brute(), at=vex, under=under).attack)


def test_an_unarmed_specialist_may_reroll_damage_once():
    punch = strikes(veteran("Unarmed Specialist"), BARE_HANDS)
    assert punch.rolling(attack=44, damage=[4, 6], reroll_damage=True).damage == [6 + 3]


def test_cleanse_and_purify_makes_flames_harder_to_escape():
    flamer = gun("1d10", "Flame", "Spray")
    shot = fires(veteran("Cleanse and Purify"), flamer).rolling(spray=11, damage=5, flame=11)
    assert [shot.question(test).sum.total for test in ("spray", "flame")] == [30 - 20, 30 - 20]


@pytest.mark.parametrize(
    ("target", "confirms"),
    [(brute(traits=["Xenos"]), False), (brute(creature="Ork Boy"), False), (brute(creature="Worker"), True)],
)
def test_deathwatch_training_skips_confirming_against_aliens(target, confirms):
    shot = fires(veteran("Deathwatch Training"), at=target, under=game("dw"))
    dice = {"confirm": 5} if confirms else {}
    assert shot.rolling(attack=44, damage=10, fury_damage=4, **dice).damage == [10 + 3 + 4]


def test_nowhere_to_hide_wears_cover_by_the_degrees():
    shot = fires(veteran("Nowhere to Hide"), at=brute(cover=8), cover=8)
    assert [shot.rolling(attack=44, damage=die).target.cover for die in (6, 5)] == [8 - 1 - 3, 8]
