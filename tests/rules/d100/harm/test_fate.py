import pytest

from rules.d100.harm.fate import fate_uses, refreshed, spend_fate
from rules.record import Refused
from tests.rules.scenes import DH2, game, pc, play


def battered():
    return pc(fate=2, fate_threshold=3, damage=6, fatigue=7, conditions={"stunned": 3, "collapsed": 0})


def test_a_point_heals_1d5():
    healed = play(spend_fate(DH2, battered()), use="heal", heal=4).outcome
    assert (healed.wounds_left, healed.fate, healed.fate_threshold) == (8, 1, 3)


def test_healing_stops_at_full_wounds():
    assert play(spend_fate(DH2, pc(fate=1, damage=2)), heal=5).outcome.damage == 0


@pytest.mark.parametrize(("line", "critical", "wounds"), [("dh2", 2, 5), ("rt", 2, 5), ("bc", 0, 3)])
def test_only_infamy_mends_critical_damage(line, critical, wounds):
    healed = play(spend_fate(game(line), pc(fate=1, damage=10, critical=2)), heal=5).outcome
    assert (healed.critical, healed.wounds_left) == (critical, wounds)
    assert bool(fate_uses(game(line), pc(fate=1, critical=2))) == (line == "bc")


def test_a_point_ends_a_stun():
    after = play(spend_fate(DH2, battered()), use="end_stun").outcome
    assert (list(after.conditions), after.fate) == (["collapsed"], 1)


def test_a_point_removes_fatigue_and_the_collapse_with_it():
    after = play(spend_fate(DH2, battered()), use="remove_fatigue").outcome
    assert (after.fatigue, after.unconscious, after.fate) == (0, False, 1)


def test_only_what_would_help_is_offered():
    assert [use.key for use in fate_uses(DH2, pc(fate=1, fatigue=1))] == ["remove_fatigue"]
    assert fate_uses(DH2, pc(fate=1, damage=10, conditions=["dead"])) == []


@pytest.mark.parametrize(
    ("who", "why"), [(pc(damage=3), "no Fate left"), (pc(fate=1), "nothing that it could mend")]
)
def test_spending_needs_a_point_and_a_purpose(who, why):
    with pytest.raises(Refused, match=why):
        play(spend_fate(DH2, who))


def test_points_return_to_the_threshold():
    assert refreshed(pc(fate=0, fate_threshold=3)).fate == 3
