"""What effects do to chases, to hints in mid-attack and to the forecast."""

from collections import Counter

import pytest

from rules.cases.d100 import read_field
from rules.d100.attack.squad import Salvo, salvo
from rules.d100.character.conditions import Condition
from rules.d100.chase.round import chase_round
from rules.d100.effects import in_play
from rules.d100.effects.effect import Talent
from rules.d100.harm.by_hand import Adjustment, What, adjust
from rules.d100.odds.chase_round import round_swings
from rules.d100.odds.midway import Midway
from rules.replay import run, stored
from tests.rules.odds.brute_force import outcomes
from tests.rules.odds.test_chase_odds import at, by_tens, runner
from tests.rules.scenes import DH2, blade, brute, fires, gun, pc, play, rolled


class SecondTry(Talent):
    def rerolls(self, check, failed):
        return True


class Unbowed(Talent):
    def immune(self, rules, who, to):
        return to == Condition.PRONE


@pytest.fixture(autouse=True)
def talents_of_our_own(monkeypatch):
    ours, built_in = {each.name: each() for each in (SecondTry, Unbowed)}, in_play.read_effect
    monkeypatch.setattr(in_play, "read_effect", lambda *name: ours.get(name[1]) or built_in(*name))


def test_a_runners_free_reroll_is_played_and_counted():
    field = at(read_field({"pursuer": runner(25), "quarry": runner(85, talents=["Second Try"])}), 1, 1)
    true = Counter()
    for outcome, chance in outcomes(lambda: chase_round(field), {}, by_tens):
        true[outcome.pursuits[0].pursuer_points - 1, outcome.pursuits[0].quarry_points - 1] += chance
        true["fails"] += chance * (not outcome.efforts["quarry"].result.success)
    assert true.pop("fails") == pytest.approx(0.15 * 0.15)
    assert dict(round_swings(field, field.pursuits[0], {})) == pytest.approx(dict(true), abs=1e-12)


def midway(declared, **thrown):
    setup = Salvo((declared.attack,))
    answers = {
        f"byvex.{name}#{nth}": rolled(face)
        for name, faces in thrown.items()
        for nth, face in enumerate(faces, 1)
    }
    return Midway(setup, answers, run(salvo(setup), stored(answers)).waiting[0])


def test_the_hint_for_a_dodge_counts_its_free_reroll():
    target = brute(ag=40, skills={"dodge": 0}, talents=["Second Try"], reacts="ask")
    landing = midway(fires(pc(), at=target), attack=[20]).hits_landing("dodge")
    assert landing.distribution == pytest.approx((1 - 0.6 * 0.6, 0.6 * 0.6))


def test_a_free_reroll_is_not_taken_for_the_other_hand():
    shots = fires(pc(bs=60, talents=["Second Try"]), gun(), at=brute(reacts="ask"), off_hand=gun(name="left"))
    assert midway(shots, attack=[90, 5]).blow.weapon.name == "autogun"


def test_a_blow_that_needs_no_test_still_counts_as_the_first_hand():
    bound, pistol = brute(conditions=["bound"]), gun(name="pistol", **{"class": "pistol"})
    waiting = midway(fires(pc(fate=1), blade("5"), at=bound, off_hand=pistol), attack=[90])
    assert (waiting.kind, waiting.blow.weapon.name) == ("reroll", "pistol")


def test_each_effects_pen_is_named_as_far_as_it_pierces_and_not_to_the_target():
    sniper = brute(bs=50, talents=["Keen Eye"], perks={"Keen Eye": "+3 Pen"})
    shot = fires(sniper, gun("9", pen=2, load="Expander"), at=pc(armour=4, reacts="never")).rolling(attack=34)

    def pen(lines):
        terms = (term for line in lines if line.sum for term in line.sum.terms)
        return [(term.label, term.value) for term in terms if "Pen" in term.label]

    assert pen(shot.progress.lines) == [("Pen", 2), ("Pen from Expander", 1), ("Pen from Keen Eye", 1)]
    assert pen(shot.lines_for("vex")) == [("Pen", 4)]


def test_a_condition_set_by_hand_on_the_immune_says_so():
    felled = play(adjust(DH2, brute(talents=["Unbowed"]), Adjustment(What.AFFLICT)))
    assert Condition.PRONE in felled.outcome.conditions
    assert "Unbowed makes Brute immune" in felled.log and "Unbowed" not in felled.log_for("vex")
