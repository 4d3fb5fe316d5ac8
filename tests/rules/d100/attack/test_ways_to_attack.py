import pytest

from rules.d100.actions.upkeep import end_fight
from rules.d100.attack.procedure import attack
from rules.d100.attack.reaction import reactions
from rules.record import Refused
from tests.rules.scenes import (
    DH2,
    blade,
    brute,
    fires,
    game,
    gun,
    pc,
    play,
    rolled,
    so_far,
    strikes,
    troop,
    waiting_for,
)

VEX = pc(ws=40, bs=40)
GRENADE = gun("2d10", "Blast (3)", rof="S", ammo=2, **{"class": "thrown"})


@pytest.mark.parametrize(("mode", "needs", "hits"), [("swift", 40, 3), ("lightning", 30, 4)])
def test_new_swift_and_lightning_are_one_test(mode, needs, hits):
    flurry = strikes(VEX, mode=mode)
    assert (flurry.needs, len(flurry.rolling(attack=4, damage=5).hits)) == (needs, hits)


def test_lightning_stops_at_the_weapon_skill_bonus():
    assert len(strikes(VEX, mode="lightning", modifier=50).rolling(attack=4, damage=5).hits) == 4


def test_old_lightning_is_three_attacks_that_meet_one_reaction():
    flurry = strikes(VEX, mode="lightning", under=game("dh1"))
    fought = flurry.rolling(attack=[34, 41, 4], react=["dodge"], reaction=1, damage=[6])
    assert (fought.wounds, fought.asked.count("react")) == ([6], 1)


def test_later_blows_are_dropped_when_the_target_falls():
    flurry = strikes(VEX, mode="swift", at=troop(wounds=2), under=game("rt", "troops"))
    assert flurry.rolling(attack=[34], damage=[6]).target.dead


def test_two_weapons_each_test_at_minus_twenty_and_spend_their_own_rounds():
    left, right = (
        gun("1d10+1", name="left", rof="S", **{"class": "pistol"}),
        gun(name="right", **{"class": "pistol"}),
    )
    both = fires(pc(bs=60, weapons=[left, right]), right, off_hand=left, mode="semi")
    fought = both.rolling(attack=[40, 50], damage=[5, 5])
    assert (both.needs, fought.wounds, [each.ammo for each in fought.attacker.weapons]) == (
        40,
        [5, 3],
        [29, 27],
    )


def test_a_jammed_second_weapon_is_refused_before_any_die():
    with pytest.raises(Refused, match="left is jammed"):
        fires(VEX, off_hand=gun(name="left", jammed=True)).rolling()


@pytest.mark.parametrize(("mode", "holds_on", "ammo"), [("suppress_semi", 20, 27), ("suppress_full", 10, 20)])
def test_suppressing_fire_pins_even_when_it_misses(mode, holds_on, ammo):
    burst = fires(VEX, mode=mode, caught=[pc("Bram")])
    shot = burst.rolling({"caught.bram.pinning": holds_on + 1}, attack=21, pinning=holds_on)
    assert (burst.needs, shot.weapon.ammo) == (20, ammo)
    assert (shot.target.conditions, shot.caught[0].conditions) == ({}, {"pinned": 0})


def test_suppressing_fire_hits_only_its_target_and_a_jam_pins_nobody():
    burst = fires(VEX, mode="suppress_full", caught=[pc("Bram")])
    shot = burst.rolling({"caught.bram.pinning": 1}, attack=4, damage=5, pinning=1)
    assert (shot.wounds, shot.caught[0].damage) == ([5, 5], 0)
    assert burst.rolling(attack=94).target.conditions == {}


def test_everyone_in_a_blast_is_asked_at_once():
    throw = fires(troop(), GRENADE, at=VEX, caught=[pc("Bram")])
    waiting = waiting_for(so_far(attack(throw.attack), {"attack#1": rolled(34)}))
    assert waiting == [("react#1", "vex"), ("caught.bram.react#1", "bram")]


@pytest.mark.parametrize(("adds", "damage"), [(True, 5), (False, 2)])
def test_a_blast_is_rolled_once_and_meets_each_ones_cover(adds, damage):
    throw = fires(VEX, GRENADE, caught=[pc("Bram", cover=4)], under=game(grenades_add_sb=adds))
    shot = throw.rolling(attack=44, react="dodge", reaction=1, damage=[4, 5])
    assert (shot.target.damage, shot.caught[0].damage, shot.weapon.ammo) == (0, damage, 1)


def test_a_blast_gives_nobody_hidden_away():
    lurker = troop("Lurker", exposure="hidden", wounds=40)
    log = fires(VEX, GRENADE, caught=[lurker]).rolling(attack=44, damage=[4, 5]).log_for("vex")
    assert log.count("9 damage") == 1
    assert "Lurker" not in log and "unseen" not in log


def test_a_plain_gun_catches_nobody_else():
    with pytest.raises(Refused, match="hits one target"):
        fires(VEX, caught=[pc("Bram")]).rolling()


def test_cover_does_not_protect_what_sticks_out():
    burst = fires(VEX, mode="full", modifier=10, cover=4, uncovered=["arm"]).rolling(attack=24, damage=6)
    assert (burst.places, burst.wounds) == (["body", "body", "arm"], [2, 2, 6])


def test_the_best_working_force_field_cancels_hits_up_to_its_rating():
    field = {"name": "Field", "kind": "force_field"}
    gear = [field | {"rating": 10}, field | {"rating": 30}, field | {"rating": 90, "in_use": False}]
    shot = fires(VEX, mode="semi", at=brute(gear=gear)).rolling(attack=24, field=[30, 31], damage=[5])
    assert shot.wounds == [5]
    assert "30" not in shot.log_for("vex")


def test_special_ammunition_lends_its_qualities_and_its_stock_is_spent():
    stock = {"name": "Barbs", "kind": "ammunition", "count": 5, "qualities": ["Proven (6)", "Cursed"]}
    shot = fires(pc(gear=[stock]), gun(ammunition="Barbs"), mode="semi").rolling(attack=24, damage=1)
    assert (shot.damage, shot.attacker.gear[0].count) == ([9], 2)
    assert "Left to the GM: Cursed." in shot.log


def test_a_weapon_recharges_for_a_round_or_until_the_fight_ends():
    hot = gun("1d10", "Recharge")
    shot = fires(pc(weapons=[hot]), hot, round=3).rolling(attack=80)
    with pytest.raises(Refused, match="can fire in round 5"):
        fires(VEX, shot.weapon, round=4).rolling()
    assert fires(VEX, shot.weapon, round=5).needs == 50
    assert play(end_fight(DH2, shot.attacker)).outcome.weapons[0].recharges_in == 0


@pytest.mark.parametrize(
    ("condition", "shoots", "swings", "shot_at", "swung_at", "parries"),
    [("blinded", -10, 20, 50, 80, 0), ("grappled", 30, 30, 50, 70, 10)],
)
def test_conditions_change_the_sums(condition, shoots, swings, shot_at, swung_at, parries):
    held, victim = (
        pc(ws=40, bs=40, conditions=[condition]),
        brute(conditions=[condition], skills={"parry": 0}, weapons=[blade()]),
    )
    assert (fires(held).needs, strikes(held).needs) == (shoots, swings)
    assert (fires(VEX, at=victim).needs, strikes(VEX, at=victim).needs) == (shot_at, swung_at)
    assert reactions(strikes(VEX, at=victim).attack)["parry"].sum.total == parries


def test_a_defender_parries_with_their_best_weapon():
    arms = [blade("1d10", "Unwieldy", "Defensive", name="maul"), blade("1d10", "Balanced")]
    victim = brute(weapons=arms, skills={"parry": 0})
    assert reactions(strikes(VEX, at=victim).attack)["parry"].sum.total == 40
