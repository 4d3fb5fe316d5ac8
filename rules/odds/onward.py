"""The chances of a procedure that is part of the way through."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import TypeVar

from rules.odds.answer import Odds
from rules.odds.distribution import tally
from rules.odds.sampling import Choices, Sampler, Seen, standing_answer
from rules.questions import Answer, How, Procedure, Roll
from rules.replay import Source, run, stored

T = TypeVar("T")
MOST_WAYS = 300


def onward_odds(
    procedure: Callable[[], Procedure[T]],
    answers: Mapping[str, Answer],
    choices: Choices,
    see: Callable[[T], Seen],
    sampler: Sampler,
) -> Odds:
    """Every way that the remaining dice can fall is played, if there are few enough. If not, a sample is."""
    counts: list[tuple[int, float]] = []
    events: dict[str, float] = defaultdict(float)
    ways, begun = [(1.0, dict(answers))], 1
    while ways:
        chance, so_far = ways.pop()
        progress = run(procedure(), _without_dice(so_far, choices))
        if progress.finished:
            count, happened = see(progress.outcome)
            counts.append((count, chance))
            for event, did in happened.items():
                events[event] += chance * did
            continue
        asked = progress.waiting[0]
        assert isinstance(asked.question, Roll)
        dice = asked.question.dice
        falls = dice.sides**dice.count
        if (begun := begun + falls) > MOST_WAYS:
            resumed = _Resumed(sampler.luck, sampler.runs, answers)
            return resumed.odds(procedure, choices, see, "too many dice")
        for faces in product(range(1, dice.sides + 1), repeat=dice.count):
            ways.append((chance / falls, so_far | {asked.key: Answer(faces, How.ROLLED)}))
    return Odds(tuple(tally(counts)), dict(events))


def _without_dice(answers: Mapping[str, Answer], choices: Choices) -> Source:
    given = stored(answers)
    return lambda asked: given(asked) or standing_answer(choices, asked)


@dataclass(frozen=True)
class _Resumed(Sampler):
    answers: Mapping[str, Answer] = field(default_factory=dict)

    def source(self, choices: Choices) -> Source:
        given, fresh = stored(self.answers), super().source(choices)
        return lambda asked: given(asked) or fresh(asked)
