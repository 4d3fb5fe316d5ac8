"""Engagement, posture and cover. Vex needs 50 for a plain attack, and everyone has SB and TB 3."""

import pytest

from rules.d100.actions.upkeep import begin_turn, end_turn
from rules.d100.attack.declaration import Attack
from rules.d100.attack.reaction import reactions
from rules.d100.attack.squad import Salvo, salvo
from rules.d100.harm.by_hand import Adjustment, What, adjust
from rules.d100.odds.unrevealed import at_a_dummy, chance_to_hit
from rules.record import Refused
from tests.rules.odds.test_attack_odds_agree import assert_matches_the_procedure
from tests.rules.scenes import DH2, blade, brute, fires, game, gun, pc, play, strikes

VEX = pc(ws=40, bs=40)
PISTOL = gun(**{"class": "pistol"})
ASLEEP = brute(conditions=["unconscious"])


def defences(target, under=DH2):
    return {
        name: trial.sum.total
        for name, trial in reactions(strikes(VEX, at=target, under=under).attack).items()
    }


@pytest.mark.parametrize(
    ("qualities", "stats", "damage"),
    [
        (["Blast (3)"], {}, 7),
        ([], {"type": "explosive"}, 7),
        ([], {"name": "Haywire grenade"}, 7),
        ([], {"name": "knife"}, 7 + 3),
    ],
)
def test_only_a_thrown_weapon_that_is_no_explosive_adds_sb(qualities, stats, damage):
    thrown = gun("1d10", *qualities, **{"class": "thrown"} | stats)
    assert fires(VEX, thrown).rolling(attack=44, damage=7).damage == [damage]
    assert fires(VEX, thrown, under=game(grenades_add_sb=True)).rolling(attack=44, damage=7).damage == [10]


def test_the_engaged_fire_only_pistols_and_gain_nothing_for_range():
    assert fires(VEX, PISTOL, distance=1, circumstances=["engaged"]).needs == 50
    with pytest.raises(Refused, match="Only a pistol"):
        fires(VEX, circumstances=["engaged"]).rolling()


@pytest.mark.parametrize(("condition", "needs"), [("stunned", 70), ("bound", 50), ("surprised", 80)])
def test_a_target_who_holds_still_is_easy_to_pick_out_of_a_melee(condition, needs):
    assert fires(VEX, at=brute(conditions=[condition]), circumstances=["into_melee"]).needs == needs


def test_being_prone():
    lying = brute(conditions=["prone"], skills={"dodge": 0, "parry": 0}, weapons=[blade()])
    assert (strikes(lying, at=VEX).needs, fires(lying, at=VEX).needs) == (30, 40)
    assert defences(lying) == {"dodge": 10, "parry": 10}
    assert defences(lying, game("ow")) == {"dodge": 10, "parry": 30}
    assert [fires(VEX, at=lying, distance=metres).needs for metres in (2, 3)] == [80, 50]


def test_bare_hands_cannot_parry():
    assert list(defences(brute())) == ["dodge"]


def test_the_surprised_neither_act_nor_react_and_are_not_unaware_twice():
    caught_out = brute(conditions=["surprised"])
    assert defences(caught_out) == {}
    assert fires(VEX, at=caught_out, circumstances=["unaware"]).needs == 80
    with pytest.raises(Refused, match="is surprised, and cannot act"):
        fires(caught_out, at=VEX).rolling()


@pytest.mark.parametrize("condition", ["unconscious", "bound", "snared"])
def test_a_blow_at_the_helpless_needs_no_roll_and_throws_twice(condition):
    blow = strikes(VEX, at=brute(conditions=[condition])).rolling(damage=[5, 6])
    assert (blow.asked, blow.places, blow.damage, blow.result.degrees) == (["damage"], ["body"], [14], 4)


def test_the_helpless_can_be_hit_anywhere_but_a_shot_is_still_rolled():
    called = strikes(VEX, at=ASLEEP, mode="called", called_at="head", under=game("ow")).rolling(damage=[5, 6])
    assert (called.places, called.result.degrees) == (["head"], 1)
    assert fires(VEX, at=ASLEEP).rolling(attack=51).hits == ()


def test_tearing_drops_a_die_from_each_throw_at_the_helpless():
    assert strikes(VEX, blade("1d10", "Tearing"), at=ASLEEP).rolling(damage=[4, 5, 8, 9]).damage == [
        5 + 9 + 3
    ]


def test_the_odds_of_a_blow_at_the_helpless():
    blow = strikes(VEX, blade("1d5"), at=ASLEEP).attack
    assert_matches_the_procedure(blow, {"swap_die": "yes"})
    assert chance_to_hit(blow) == chance_to_hit(at_a_dummy(blow)) == 1


def test_an_all_out_attack_gives_up_reactions_until_the_next_turn():
    spent = strikes(VEX, mode="all_out").rolling(attack=99).attacker
    spent = play(end_turn(DH2, spent, 1)).outcome
    assert defences(spent) == {}
    assert defences(begin_turn(spent)) == defences(play(end_turn(DH2, spent, 2)).outcome) == {"dodge": 10}


@pytest.mark.parametrize(("ticks", "wounds"), [([], 9), (["wholly_covered"], 1)])
def test_cover_stops_a_blow_or_a_spray_only_if_it_hides_the_whole_target(ticks, wounds):
    assert strikes(VEX, cover=8, circumstances=ticks).rolling(attack=44, damage=9).wounds == [wounds]
    spray = fires(VEX, gun("1d10+4", "Spray"), cover=8, circumstances=ticks)
    assert spray.rolling(spray=90, damage=8).wounds == [wounds]


def test_cover_wears_down_once_the_attack_is_over():
    burst = fires(VEX, gun("1d10+5"), at=brute(cover=8), cover=8, mode="semi")
    shot = burst.rolling(attack=4, damage=[9, 3, 9])
    assert (shot.wounds, shot.target.cover) == ([3, 0, 3], 6)


def test_the_next_in_a_squad_meets_the_worn_cover():
    target = brute(cover=8, reacts="never")
    attacks: list[Attack] = [fires(pc(name, bs=40), gun("14"), at=target, cover=8).attack for name in "AB"]
    after = play(salvo(Salvo(tuple(attacks))), {"bya.attack": 44, "byb.attack": 44}).outcome[-1]
    assert (after.damage, after.cover) == (3 + 4, 6)


def test_new_cover_hides_the_body_and_legs():
    assert play(adjust(DH2, VEX, Adjustment(What.COVER, 8))).outcome.uncovered == {"head", "arm"}


def test_melee_ends_pinning_and_a_shot_keeps_heads_down():
    pinned = brute(conditions=["pinned"])
    assert strikes(VEX, at=pinned).rolling(attack=90).target.conditions == {}
    assert strikes(pinned, at=VEX).rolling(attack=90).attacker.conditions == {}
    shot_at = fires(VEX, at=pinned).rolling(attack=90).target
    assert shot_at.under_fire and not play(end_turn(DH2, shot_at)).outcome.under_fire


def test_someone_on_fire_tests_willpower_to_act_once_a_round():
    burning = fires(pc(bs=40, conditions=["on_fire"]))
    lost = burning.rolling(panic=31)
    assert (lost.attacker.can_act, lost.weapon.ammo) == (False, 30)
    assert play(end_turn(DH2, lost.attacker, 1), fire=1).outcome.can_act
    steady = burning.rolling(panic=30, attack=90).attacker
    assert fires(steady).rolling(attack=90).asked == ["attack"]
    assert chance_to_hit(burning.attack) == pytest.approx(0.3 * 0.5)


@pytest.mark.parametrize(("roll", "jammed", "ammo"), [(41, True, 30), (40, False, 0)])
def test_clearing_a_jam_takes_a_test_and_empties_the_weapon(roll, jammed, ammo):
    clearing = adjust(
        DH2, pc(bs=40, weapons=[gun(jammed=True)]), Adjustment(What.CLEAR_JAM, weapon="autogun")
    )
    (weapon,) = play(clearing, test=roll).outcome.weapons
    assert (weapon.jammed, weapon.ammo) == (jammed, ammo)
