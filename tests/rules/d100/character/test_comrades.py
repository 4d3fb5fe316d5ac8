"""Two or three NPCs who fight as one."""

import pytest

from rules.d100.character.comrades import form_unit, in_units_of
from rules.d100.character.profile import Comrade
from rules.d100.harm.by_hand import Adjustment, What, adjust
from rules.record import Refused
from tests.rules.scenes import DH2, elite, fires, game, gun, pc, play, strikes, tries, troop

MALICE = game("dh2", "troops", "comrades", "mook_assist")


def trio(**sheet):
    return in_units_of(MALICE, [troop(**sheet)] * 3, 3)[0]


def by_hand(who, what, amount, **rest):
    return play(adjust(MALICE, who, Adjustment(what, amount, **rest))).outcome


def test_the_bonus_is_a_term_that_raises_strength_bonus_and_is_outside_the_limit():
    blow = strikes(trio(s=30), under=MALICE, modifier=60)
    assert ("comrades", 10, "comrades") in [(each.label, each.value, each.rule) for each in blow.sum.terms]
    assert blow.needs == 30 + 10 + 60
    assert blow.rolling(attack=44, damage=9).damage == [9 + 4 + 2]


def test_a_setting_counts_every_member_but_never_a_last_survivor():
    counting_all = game("dh2", "comrades", comrades_count_all=True)
    units = [by_hand(trio(), What.WOUND, wounds) for wounds in (9, 10, 20)]
    assert [tries(who, "wp", roll=50, under=counting_all).verdict[0] for who in units] == [45, 40, 30]


def test_each_hit_meets_the_toughness_that_stood_before_it():
    shot = fires(pc(bs=70), gun("1d10+9"), at=trio(t=30), under=MALICE, mode="semi")
    burst = shot.rolling(attack=54, damage=[8, 5])
    assert burst.wounds == [17 - 4, 14 - 3]
    assert (burst.target.members, burst.target.wounds_left) == (1, 6)


@pytest.mark.parametrize(("damage", "left"), [("1d10", 20), ("1d10+7", 17)])
def test_fury_kills_one_member_unless_the_damage_already_did(damage, left):
    unit = fires(pc(bs=40), gun(damage), at=trio(), under=MALICE).rolling(attack=44, damage=10).target
    assert (unit.members, unit.wounds_left, unit.dead) == (2, left, False)


def test_mixed_troops_fall_last_first_and_healing_raises_nobody():
    unit = form_unit(MALICE, troop(), [Comrade(troop("Brute", wounds=14)), Comrade(troop("Runt", wounds=4))])
    hurt = by_hand(unit, What.WOUND, 9)
    assert (hurt.members, hurt.wounds_left, by_hand(hurt, What.HEAL, 99).wounds_left) == (2, 19, 24)
    assert by_hand(hurt, What.WOUND, 19).dead


def test_a_flagellant_takes_hits_and_other_comrades_of_an_elite_do_not():
    priest = form_unit(MALICE, elite(), [Comrade(troop(wounds=6), "flagellant"), Comrade(troop())])
    hurt = by_hand(priest, What.WOUND, 8)
    assert (priest.wounds_left, hurt.members, hurt.damage) == (16, 2, 2)
    alone = by_hand(hurt, What.WOUND, 10, comrade=1)
    assert (alone.members, alone.wounds_left) == (1, 8)


def test_a_loader_feeds_the_gun_while_he_lives_and_other_abilities_are_reminders():
    team = form_unit(MALICE, troop(), [Comrade(troop(), "Carries the vox"), Comrade(troop(), "Loader")])
    fed = fires(team, under=MALICE, mode="full").rolling(attack=90)
    assert (fed.weapon.ammo, "Carries the vox" in fed.log, "vox" in fed.log_for("vex")) == (30, True, False)
    assert (
        fires(by_hand(team, What.WOUND, 10), under=MALICE, mode="full").rolling(attack=90).weapon.ammo == 20
    )


def test_a_unit_has_no_helpers():
    with pytest.raises(Refused, match="does not stack"):
        fires(trio(), under=MALICE, helpers=[troop()]).rolling()


@pytest.mark.parametrize(
    ("rules", "leader", "others", "why"),
    [
        (DH2, troop(), [troop()], "is off"),
        (MALICE, pc(), [troop()], "is a PC"),
        (MALICE, troop(), [elite()], "Only Troops"),
        (MALICE, troop(), [troop()] * 3, "two or three"),
        (MALICE, troop(), [trio()], "never split"),
    ],
)
def test_who_cannot_form_a_unit(rules, leader, others, why):
    with pytest.raises(Refused, match=why):
        form_unit(rules, leader, [Comrade(who) for who in others])
