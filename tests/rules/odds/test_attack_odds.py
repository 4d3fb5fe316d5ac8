"""An attack's odds: by hand, and when they are sampled or refused."""

import random

import pytest
from pytest import approx

from rules.d100.attack import declaration
from rules.d100.attack.declaration import Attack, Mode
from rules.d100.character.comrades import form_unit
from rules.d100.character.profile import Comrade
from rules.d100.checks.trial import Result, judge, prepare
from rules.d100.effects.effect import Quality
from rules.d100.effects.in_play import Effects
from rules.d100.house_rules import Switch
from rules.d100.odds.attack import attack_odds
from rules.d100.odds.trial import trial_odds, ways_to_roll
from rules.d100.ruleset import Ruleset
from rules.odds.sampling import Sampler
from rules.record import Refused
from rules.story import Term
from tests.rules.scenes import ALL_LINES, DH2, brute, game, gun, pc, troop


def odds(attacker, weapon, target, rules=DH2, choices=None, given=None, runs=40, **manner):
    declared = Attack(rules=rules, attacker=attacker, weapon=weapon, target=target, **manner)
    return attack_odds(declared, choices or {}, Sampler(random.Random(7).random, runs), given=given)


def passed(degrees):
    return Result(50, 44, success=True, degrees=degrees)


def test_a_test_of_45_has_up_to_five_degrees():
    found = trial_odds(DH2, who := pc(ag=45), prepare(DH2, who, "ag"), {})
    assert found.distribution == approx((0.55, 0.06, 0.1, 0.1, 0.1, 0.09))
    assert found.chances == approx({"pass": 0.45})


@pytest.mark.parametrize(("fate", "chance"), [(0, 0.4), (1, 0.4 + 0.6 * 0.4)])
def test_a_reroll_needs_fate(fate, chance):
    who = pc(ag=40, fate=fate)
    assert trial_odds(DH2, who, prepare(DH2, who, "ag"), {"reroll": "yes"}).chances["pass"] == approx(chance)


@pytest.mark.parametrize("line", ["dh1", "ow", "dh2"])
@pytest.mark.parametrize("jams_from", [0, 94, 101])
def test_faces_that_are_judged_together_count_alike(line, jams_from):
    rules, who = game(line), pc(unnatural={"bs": 3})
    trial = prepare(rules, who, "bs", jams_from=jams_from)

    def counts(result):
        return result.success, result.jammed, result.success and result.degrees

    for target in (*range(-12, 22), *range(88, 125)):
        trial = trial.but(sum=trial.sum.but(total=target))
        found = [counts(result) for result, faces, _ in ways_to_roll(rules, who, trial) for _ in faces]
        assert found == [counts(judge(rules, who, trial, face)) for face in range(1, 101)]


def test_a_single_shot():
    # 50 to hit. 1d10+3 less 7 wounds from a 5, and takes the last 4 Wounds from an 8.
    found = odds(troop(bs=40), gun(), pc(armour=4, damage=6))
    assert found.distribution == approx((0.7, *[0.05] * 6))
    assert found.chances == approx({"hit": 0.5, "jam": 0.05, "wound": 0.3, "drop": 0.15})
    assert not found.runs


def test_fury_always_wounds_and_no_troop_survives_it():
    found = odds(pc(bs=40), gun(), troop(armour=20), game("dh2", "troops"))
    assert found.distribution == approx((0.95, 0.05))
    assert found.chances["drop"] == approx(0.05)


def test_a_confirmed_fury_explodes():
    # A 10 is confirmed 4 times in 10, and then adds 5.5 / 0.9 on average.
    found = odds(pc(bs=40), gun(), brute(), game("dh1"))
    assert found.mean == approx(0.4 * (5.5 + 0.1 * 0.4 * 5.5 / 0.9))


def test_a_unit_loses_one_member_to_each_fury():
    rules = game("dh2", "troops", "comrades")
    pair = form_unit(rules, troop(armour=20), [Comrade(troop())])
    found = odds(pc(), gun(), pair, rules, given=passed(3), mode=Mode.FULL)
    assert found.chances["drop"] == approx(3 * 0.1**2 * 0.9 + 0.1**3)


def test_a_dodge_and_then_a_force_field_stop_hits():
    # Dodge 19 stops both hits on 01-09 and one on 10-19. Half of the rest get through, for 1 wound each.
    target = brute(ag=39, gear=[{"name": "field", "kind": "force_field", "rating": 50}])
    found = odds(troop(), gun("4"), target, choices={"react": "dodge"}, given=passed(2), mode=Mode.FULL)
    assert found.distribution == approx((0.09 + 0.1 / 2 + 0.81 / 4, 0.1 / 2 + 0.81 / 2, 0.81 / 4))


def test_a_test_that_has_failed_does_nothing():
    found = odds(pc(), gun(), brute(), given=Result(40, 97, success=False, degrees=6, jammed=True))
    assert (found.distribution, found.chances) == ((1,), {"hit": 0, "jam": 1, "wound": 0, "drop": 0})


@pytest.mark.parametrize("line", ALL_LINES)
@pytest.mark.parametrize("attacker", [pc(bs=55, fate=2), troop(bs=55)], ids=["pc", "troop"])
def test_a_nights_shooting_is_exact_under_every_house_rule(line, attacker):
    choices = {"react": "dodge", "swap_die": "yes", "reroll": "yes"}
    target = troop(armour={"body": 5, "arms": 3})
    found = odds(attacker, gun("1d10+5", "Tearing"), target, game(line, *Switch), choices, mode=Mode.SEMI)
    assert not found.runs
    assert sum(found.distribution) == approx(1, abs=1e-12)


def test_a_quality_that_afflicts_is_sampled_from_the_test_that_was_given():
    found = odds(pc(), gun("5", "Toxic"), brute(), given=passed(1))
    assert (found.runs, found.why_sampled, found.distribution) == (40, "Toxic", (0, 0, 1))


def test_a_house_rule_of_our_own_that_is_no_hook_is_sampled(no_rule_files):
    found = odds(pc(), gun(), brute(), Ruleset.of("dh2", ["backs_to_the_wall"]))
    assert (found.runs, found.why_sampled) == (40, "the house rule “Backs to the wall”")


class Heavy(Quality):
    def damage(self, shot):
        yield Term("heavy", shot.result.degrees)


class Doubles(Quality):
    def damage(self, shot):
        yield Term("doubles", 5 * (shot.result.roll % 11 == 0))


class Cursed(Quality):
    def afflict(self, shot, target, wounds):
        yield from ()
        return target.but(damage=target.wounds)


class Weakening(Quality):
    def soaker(self, shot, target):
        return target.but(t=0) if target.damage else target


@pytest.mark.parametrize(
    ("hook", "why"),
    [
        (Heavy, ""),
        (Doubles, "a rule that reads the number rolled to hit"),
        (Cursed, "Cursed"),
        (Weakening, "protection that changes as the hits land"),
    ],
)
def test_a_new_hook_is_followed_or_else_sampled(monkeypatch, hook, why):
    monkeypatch.setattr(declaration, "effects_with", lambda *_: Effects([hook()]))
    found = odds(troop(), gun("5"), brute(), given=passed(2), mode=Mode.FULL)
    assert (found.why_sampled, bool(found.runs)) == (why, bool(why))
    assert found.mean == approx({Heavy: 8, Doubles: 14, Cursed: 4, Weakening: 7}[hook])


def test_two_weapons_are_sampled():
    assert odds(pc(), gun(), brute(), off_hand=gun()).why_sampled == "several attack tests in one action"


def test_too_many_dice_are_sampled():
    assert odds(pc(), gun("12d10"), brute()).why_sampled == "so many damage dice"


def test_too_many_hits_are_refused_with_the_limit():
    weapon = gun("20d100", "Storm", rof="-/-/99", ammo=None)
    with pytest.raises(Refused, match="at most 100"):
        odds(pc(bs=200, unnatural={"bs": 99}), weapon, brute(), mode=Mode.FULL)


def test_what_the_rules_forbid_is_refused():
    with pytest.raises(Refused, match="is empty"):
        odds(pc(), gun(ammo=0), brute())
    with pytest.raises(Refused, match="no Fate left"):
        odds(pc(), gun(), brute(), fate_bonus=True)
