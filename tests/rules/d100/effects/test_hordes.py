import random

import pytest

from rules.d100.actions.upkeep import end_turn, start_turn
from rules.d100.attack.area import caught_in
from rules.d100.attack.declaration import blows_of
from rules.d100.attack.spending import attack_warnings
from rules.d100.board.geometry import Point
from rules.d100.character.conditions import Condition
from rules.d100.character.hordes import as_horde
from rules.d100.harm.by_hand import Adjustment, What, adjust
from rules.d100.odds.attack import attack_odds
from rules.d100.odds.unrevealed import hits_expected
from rules.odds.sampling import Sampler
from rules.record import Refused
from tests.rules.scenes import DH2, blade, brute, fires, game, gun, pc, play, strikes, troop

DW = game("dw")
BOLTGUN = gun("1d10+5", pen=4, type="explosive")
GRENADE = gun("2d10", "Blast (4)", type="explosive", range=9, **{"class": "thrown"})


def mob(magnitude=40, *traits, **sheet):
    """It stops 6."""
    return troop("Mob", armour=3, traits=[f"Horde ({magnitude})", *traits], **sheet)


@pytest.mark.parametrize(
    ("written", "magnitude"),
    [("Horde (Magnitude 30)", 30), ("horde (120)", 120), ("Horde", 12), ("Horde Leader", 0)],
)
def test_the_trait_makes_a_horde_however_a_sheet_wrote_it(written, magnitude):
    for listed in ("traits", "talents"):
        who = troop(wounds=12, **{listed: [written]})
        assert who.magnitude == magnitude
        assert len(blows_of(fires(who).attack)) == max(1, magnitude // 10)


@pytest.mark.parametrize(("left", "bonus"), [(29, 0), (30, 30), (59, 30), (60, 40), (90, 50), (200, 60)])
def test_its_size_goes_by_what_is_left(left, bonus):
    assert fires(pc(bs=30), at=mob(200, damage=200 - left), under=DW).needs == 30 + bonus


def test_an_explosive_burst():
    shot = fires(pc(bs=45), BOLTGUN, at=mob(), under=DW, mode="semi").rolling(attack=41, damage=[4, 7, 2, 9])
    assert (shot.verdict, shot.damage, shot.target.magnitude) == ((85, "pass", 4), [9, 12, 7, 14], 36)
    assert "Mob loses 4 Magnitude: 36 of 40 left." in shot.log
    assert "Magnitude" not in shot.log_for("vex")


def test_one_huge_hit_takes_one_and_afflicts_nobody():
    shot = fires(pc(), gun("1d10+30", "Toxic", "Concussive (2)"), at=mob(), under=DW).rolling(
        attack=41, damage=8
    )
    assert (shot.target.magnitude, shot.target.critical, shot.target.conditions) == (39, 0, {})


def test_a_grenade_and_whoever_stands_beside_the_horde():
    dice = [2, 3, 3, 3, 3, 4, 6, 6, 7, 8]
    shot = fires(pc(), GRENADE, at=mob(), under=DW, caught=[brute()]).rolling(attack=50, damage=dice)
    assert (shot.wounds, shot.target.magnitude, shot.caught[0].damage) == ([0, 0, 1, 1, 1], 37, 5 - 3)


@pytest.mark.parametrize(
    ("talents", "d5s", "left"),
    [([], [2], 33), (["Cleanse and Purify"], [2, 3], 30), (["Storm of Iron"], [2], 26)],
)
def test_a_flamer(talents, d5s, left):
    flamer = gun("1d10+4", "Flame", range=20)
    shot = fires(pc(talents=talents), flamer, at=mob(), under=DW).rolling(horde_hits=d5s, damage=8)
    assert shot.target.magnitude == left


@pytest.mark.parametrize(
    ("line", "talents", "lost"),
    [("dw", [], 3), ("dw", ["Whirlwind of Death"], 6), ("bc", ["Whirlwind of Death"], 4 + 1 + 3)],
)
def test_a_power_sword(line, talents, lost):
    """At 80 a 27 is 5 degrees. In Black Crusade it needs 90, a 17 is 8, and half a WS Bonus of 5 is 3."""
    sword, roll = blade("1d10+5", "Power Field"), {"dw": 27, "bc": 17}[line]
    blow = strikes(pc(ws=50, talents=talents), sword, at=mob(), under=game(line)).rolling(
        attack=roll, damage=9
    )
    assert blow.target.magnitude == 40 - lost


@pytest.mark.parametrize(
    ("weapon", "changes", "lost"),
    [
        (gun("7", "Devastating (2)"), {}, 3),
        (gun("6", "Devastating (2)"), {}, 0),
        (gun("6", "Devastating (2)"), {"horde_devastating_always": True}, 2),
        (gun("7", load="Hellfire"), {}, 2),
        (gun("7", "Blast (3)"), {"horde_blast_adds": True}, 4),
        (gun("7", "Blast (3)", type="explosive"), {"horde_explosive_each": True}, 6),
        (blade("7"), {"horde_melee_adds": True}, 2),
    ],
)
def test_what_adds_to_the_toll(weapon, changes, lost):
    shot = fires(pc(), weapon, at=mob(), under=game("dw", **changes)).rolling(attack=40)
    assert shot.target.magnitude == 40 - lost


def test_a_power_hits_by_its_psy_rating():
    storm = fires(pc(psy_rating=3), gun("7", "Blast (5)"), at=mob(), under=DW, psychic=True)
    assert storm.rolling(attack=40, horde_hits=4).target.magnitude == 40 - 3 - 4


def test_fury_takes_one_and_the_last_of_it_is_destroyed():
    shot = fires(pc(), gun("1d10"), at=mob(1, t=99)).rolling(attack=40, damage=10)
    assert shot.target.dead and "Mob is destroyed." in shot.log


@pytest.mark.parametrize(
    ("horde", "damage"),
    [(mob(34), [9] * 3), (mob(19), [7]), (mob(9), [5]), (mob(9, "Fire Drill (Horde)"), [5] * 2)],
)
def test_it_shoots_by_its_magnitude(horde, damage):
    shot = fires(horde, under=DW).rolling(attack=24, damage=2)
    assert (shot.damage, shot.weapon.ammo) == (damage, 30)


def test_its_shots_are_shared_out_and_never_aimed_or_jammed():
    volley = fires(mob(40), under=DW, aim="full", caught=[pc(wounds=40)])
    shot = volley.rolling({"further.attack": 24, "further.damage": 2}, attack=[100, 24], damage=1)
    assert (volley.needs, shot.weapon.jammed) == (30, False)
    assert (shot.target.damage, shot.caught[0].damage) == (6 - 3, 2 * (9 - 3))
    with pytest.raises(Refused, match="makes 2 attacks"):
        fires(mob(20), caught=[pc(), pc("Ash")]).rolling()


def test_its_charge_strikes_everyone_and_cannot_be_dodged():
    horde = mob(20, "Overwhelming", "Brutal Charge", talents=[])
    charge = strikes(horde, under=DW, mode="charge", ganging_up=3, caught=[pc(wounds=40)])
    blow = charge.rolling({"further.attack": 24, "further.damage": 1}, attack=24, damage=2)
    assert (charge.needs, blow.damage, blow.caught[0].damage) == (40, [5 * 2 + 3], 5 + 3 - 3)
    assert "react" not in blow.asked


def test_it_may_shoot_and_fight_in_one_turn():
    horde = fires(mob(10), under=DW, mode="full").rolling(attack=99).attacker
    assert not list(attack_warnings(strikes(horde, under=DW).attack))


@pytest.mark.parametrize(
    ("before", "now", "traits", "needs", "broken"),
    [
        (40, 31, [], None, False),
        (40, 30, [], 30, True),
        (30, 19, [], 20, True),
        (30, 19, ["Disciplined"], 30, True),
        (11, 10, [], None, False),
        (10, 9, [], None, True),
        (10, 9, ["Disciplined"], None, False),
        (40, 1, ["Fearless"], None, False),
    ],
)
def test_breaking(before, now, traits, needs, broken):
    horde = mob(40, *traits, damage=40 - before)
    horde = play(adjust(DW, horde, Adjustment(What.WOUND, before - now))).outcome
    turn = play(start_turn(DW, horde, 1), {"breaking": 31} if needs else {})
    assert (turn.question("breaking").sum.total if turn.asked else None) == needs
    assert turn.outcome.targetable != broken


def test_losses_count_once_and_a_broken_horde_can_be_rallied():
    held = play(start_turn(DW, mob(damage=10, magnitude_lost=10), 1), breaking=30).outcome
    assert not play(start_turn(DW, held, 2)).asked
    assert play(adjust(DW, held.suffering(Condition.BROKEN), Adjustment(What.BRING_BACK))).outcome == held


@pytest.mark.parametrize(
    ("trait", "state"), [("Blood Soaked Tide", "Frenzied"), ("Fighting Withdrawal", "Falling Back")]
)
def test_some_do_something_else_once(trait, state):
    horde = play(start_turn(DW, mob(40, trait, damage=35), 1)).outcome
    assert horde.can_act and state in horde.own_conditions
    assert "break" not in play(start_turn(DW, horde, 2)).log


def test_only_a_lone_npc_can_be_one():
    assert as_horde(as_horde(troop(), 50), 0) == troop()
    for who, magnitude, why in ((pc(), 30, "is a PC"), (troop(), 1000, "at most 999")):
        with pytest.raises(Refused, match=why):
            as_horde(who, magnitude)


def test_odds_count_magnitude():
    """70% to hit, for 3 + 1 hits that all get through."""
    shot = fires(pc(), gun("7", "Blast (3)", type="explosive"), at=mob(), under=DH2).attack
    odds = attack_odds(shot, {}, Sampler(random.Random(1).random, 300))
    assert hits_expected(shot) == pytest.approx(2.8)
    assert odds.distribution[4] == pytest.approx(0.7, abs=0.08) and odds.chances["drop"] == 0


def guardsman(**sheet):
    return pc(armour=4, traits=["Comrade (Dunn)"], reacts="never", **sheet)


@pytest.mark.parametrize(
    ("attack", "sheet", "needs"),
    [
        (fires, {}, 45),
        (strikes, {}, 50),
        (fires, {"comrade_away": True}, 40),
        (fires, {"comrade_state": "dead"}, 40),
    ],
)
def test_orders_need_a_comrade_in_cohesion(attack, sheet, needs):
    assert attack(guardsman(**sheet), using=["Comrade"]).needs == needs


@pytest.mark.parametrize(("die", "state"), [(8, "wounded"), (9, "dead")])
def test_a_double_hits_the_comrade(die, state):
    """9 + 8, less armour 4 and TB 3, is the 10 that kills."""
    shot = fires(troop(), gun("1d10+8"), at=guardsman()).rolling({"comrade.damage": die}, attack=33)
    assert (shot.target.damage, shot.target.comrade_state) == (0, state)


def test_a_blast_hits_both_and_any_other_roll_only_the_pc():
    hurt = guardsman(comrade_state="wounded")
    blast, shot = (
        fires(troop(), gun("9", *each), at=hurt).rolling(attack=34) for each in (["Blast (2)"], [])
    )
    assert (blast.target.damage, blast.target.comrade_state) == (2, "dead")
    assert (shot.target.damage, shot.target.comrade_state) == (2, "wounded")


def test_warp_instability_takes_magnitude_and_not_a_members_wounds():
    hurt = (
        fires(pc(), gun("7"), at=mob(40, "Warp Instability", damage=20), under=DW).rolling(attack=24).target
    )
    assert play(end_turn(DW, hurt, 1), dealt_harm=False, instability=55).outcome.magnitude == 19 - 1 - 2


def test_its_bursts_are_not_split_and_each_of_its_blasts_catches_everyone():
    others = [pc(wounds=99, reacts="never")]
    burst = fires(mob(20), gun("5"), under=DW, mode="semi", caught=others)
    shot = burst.rolling({"further.attack": 99}, attack=14, damage=1)
    assert (shot.damage, shot.caught[0].damage) == ([7, 7], 0)
    blasts = fires(mob(20), gun("5", "Blast (3)"), under=DW, caught=others).rolling(attack=24, damage=1)
    assert (blasts.target.damage, blasts.caught[0].damage) == (2 * (7 - 3), 2 * (7 - 3))


def test_on_a_board_it_strikes_every_enemy_beside_it():
    def at(x, who):
        return who.but(position=Point(x, 0))

    everyone = [at(0, mob(10)), at(1, pc()), at(-1, pc("Ash")), at(30, pc("Bram")), at(0.5, troop())]
    blow = strikes(everyone[0], at=everyone[1]).attack
    assert [who.name for who in caught_in(blow, everyone)] == ["Ash"]
