from random import Random

import pytest

from rules.dice import Dice
from rules.odds.sampling import Sampler, onward_odds
from rules.questions import Answer, How, roll
from tests.rules.scenes import pc


def test_a_sample_of_the_remaining_dice_keeps_those_thrown():
    def two_throws():
        first = yield from roll("first", pc(), "One die", Dice(1, 10))
        rest = yield from roll("rest", pc(), "Three more", Dice(3, 10))
        return 100 * first.total + rest.total

    sampler = Sampler(Random(0).random, 400)
    thrown = {"first#1": Answer((7,), How.TYPED)}

    odds = onward_odds(two_throws, thrown, {}, lambda total: (total, {}), sampler)

    assert sum(odds.distribution[703:731]) == pytest.approx(1)
    assert odds.runs == 400
