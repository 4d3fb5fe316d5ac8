"""The true odds of a small procedure, by playing it with every throw of every die."""

from collections import Counter
from itertools import product

import pytest

from rules.odds.answer import Odds
from rules.odds.distribution import tally
from rules.odds.sampling import standing_answer
from rules.questions import Answer, How, Roll
from rules.replay import run


def every_throw(asked):
    dice = asked.question.dice
    throws = product(range(1, dice.sides + 1), repeat=dice.count)
    return [(faces, dice.sides**-dice.count) for faces in throws]


def outcomes(procedure, choices, throws=every_throw):
    """Each outcome, with its chance. `throws` may give one throw for all that count alike."""
    pending = [({}, 1.0)]
    while pending:
        thrown, chance = pending.pop()

        def source(asked, thrown=thrown):
            if isinstance(asked.question, Roll):
                return thrown.get(asked.key)
            return standing_answer(choices, asked)

        progress = run(procedure(), source)
        if progress.finished:
            yield progress.outcome, chance
            continue
        asked = progress.waiting[0]
        for faces, share in throws(asked):
            pending.append((thrown | {asked.key: Answer(faces, How.ROLLED)}, chance * share))


def brute_force(procedure, choices, see, throws=every_throw):
    counts, events = Counter(), Counter()
    for outcome, chance in outcomes(procedure, choices, throws):
        count, happened = see(outcome)
        counts[count] += chance
        events.update({event: chance * did for event, did in happened.items()})
    return Odds(tuple(tally(counts.items())), dict(events))


def assert_same_odds(found, true):
    def possible(odds):
        return {value: chance for value, chance in enumerate(odds.distribution) if chance > 1e-15}

    assert not found.runs, found.why_sampled
    assert possible(found) == pytest.approx(possible(true), abs=1e-9)
    assert found.chances == pytest.approx(true.chances, abs=1e-9)
