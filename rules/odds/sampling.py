"""Playing a real procedure many times, from its start or from part way. The caller brings the randomness."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, TypeVar

from rules.dice import Thrown
from rules.odds.answer import Odds
from rules.odds.distribution import tally
from rules.questions import (
    YES,
    Answer,
    Checklist,
    Choice,
    How,
    Note,
    Procedure,
    Roll,
    Ruling,
    Spent,
    Together,
)
from rules.replay import Asked, Source, run, stored
from rules.story import Line

T = TypeVar("T")
USUAL_RUNS = 2000

Choices = Mapping[str, str]
"""Standing answers, keyed as in a case: {"react": "dodge"}. The rest take the passive option."""

WHAT_IS_FREE = "*"
"""Among `Choices`, the answer to any other offer that costs no Fate."""

Seen = tuple[int, Mapping[str, bool]]
"""What one outcome counts for, and which events happened in it."""


@dataclass(frozen=True)
class Sampler:
    luck: Callable[[], float]  # from 0 up to 1, such as a seeded generator's `random`
    runs: int = USUAL_RUNS

    def source(self, choices: Choices) -> Source:
        def answer(asked: Asked) -> Answer | None:
            if not isinstance(question := asked.question, Roll):
                return standing_answer(choices, asked)
            count, sides = question.dice.count, question.dice.sides
            return Answer(tuple(int(self.luck() * sides) + 1 for _ in range(count)), How.ROLLED)

        return answer

    def play(self, procedure: Procedure[T], choices: Choices, scope: str = "") -> T:
        """The outcome that `run` gives with this `source`, without the time that keeping the story takes."""
        reply: Any = None
        send, luck = procedure.send, self.luck
        while True:
            try:
                step: Any = send(reply)
            except StopIteration as end:
                outcome: T = end.value
                return outcome
            if (kind := type(step)) is Line or kind is Spent:
                reply = None
            elif kind is Ruling:
                reply = step.value
            elif isinstance(step, Roll):
                sides = step.dice.sides
                reply = Thrown(tuple([int(luck() * sides) + 1 for _ in range(step.dice.count)]), sides)
            elif kind is Together:
                reply = [
                    self.play(each, choices, f"{scope}{name}." if name else scope)
                    for name, each in step.branches
                ]
            else:
                reply = step.read(standing_answer(choices, Asked(scope + step.kind, 1, step)))

    def odds(
        self, procedure: Callable[[], Procedure[T]], choices: Choices, see: Callable[[T], Seen], why: str
    ) -> Odds:
        source = self.source(choices)
        counts: Counter[int] = Counter()
        events: Counter[str] = Counter()
        for _ in range(self.runs):
            count, happened = see(run(procedure(), source).outcome)
            counts[count] += 1
            events.update({event: int(did) for event, did in happened.items()})
        distribution = tally((count, times / self.runs) for count, times in counts.items())
        chances = {event: times / self.runs for event, times in events.items()}
        return Odds(tuple(distribution), chances, self.runs, why)


def chosen(choices: Choices, name: str) -> str | None:
    """A dotted name falls back to its beginning."""
    while name and name not in choices:
        name = name.rpartition(".")[0]
    return choices.get(name)


def standing_answer(choices: Choices, asked: Asked) -> Answer | None:
    """For anything but a roll. A choice that is not on offer this time gives way to the passive one."""
    question, wanted = asked.question, chosen(choices, asked.name)
    if isinstance(question, Choice):
        offered = [option.key for option in question.options]
        if not wanted and any(option.key == YES and not option.fate for option in question.options):
            wanted = choices.get(WHAT_IS_FREE)
        return Answer(wanted if wanted and wanted in offered else question.passive or offered[0])
    if isinstance(question, Checklist):
        return Answer(())
    return Answer("None") if isinstance(question, Note) else None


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
