import pytest

from rules.dice import Dice
from rules.pools import Pool, roll_pool
from rules.questions import THE_GM
from rules.record import Refused
from tests.rules.scenes import so_far


def pool(count=10, needs=4, watch=0):
    return Pool("hit", "To hit", "gm", "the GM", Dice(count, 6), needs=needs, watch=watch)


def counts(successes, watched=0, *, asked=None, **roll):
    answer = (asked or pool(**roll)).counted(successes, watched, "Greta")
    roll = pool(**roll)
    return so_far(
        roll_pool("hit", THE_GM, "", roll.dice.count, roll.needs, watch=roll.watch), {"hit#1": answer}
    )


@pytest.mark.parametrize(
    ("needs", "watch", "watched", "showing"), [(4, 6, 2, 2), (6, 6, 0, 7), (4, 1, 1, 1), (2, 1, 0, 3)]
)
def test_a_count_of_seven_in_ten_stands_for_faces(needs, watch, watched, showing):
    result = counts(7, watched, needs=needs, watch=watch).outcome
    assert (result.passed, result.failed, result.showing(watch)) == (7, 3, showing)


@pytest.mark.parametrize(
    ("successes", "watch", "watched", "why"),
    [
        (11, 0, 0, "cannot give 11 successes"),
        (3, 6, 4, "6s are among the successes: give 0 to 3, not 4"),
        (8, 1, 3, "1s are among the failures: give 0 to 2, not 3"),
    ],
)
def test_an_impossible_count_is_refused(successes, watch, watched, why):
    with pytest.raises(Refused, match=why):
        pool(watch=watch).read(pool(watch=watch).counted(successes, watched, ""))


def test_a_count_is_asked_again_when_the_number_needed_changes():
    assert not counts(7, asked=pool(needs=3), needs=4).finished


def test_too_many_dice_are_refused_with_the_limit():
    with pytest.raises(Refused, match="at most 1000"):
        so_far(roll_pool("hit", THE_GM, "", 1001, 4))


def test_a_handful_is_typed_without_spaces_but_two_dice_are_not():
    assert Dice(5, 6).read("665 41") == (6, 6, 5, 4, 1)
    with pytest.raises(Refused, match="2 numbers"):
        Dice(2, 6).read("11")
