"""From the chances of one round to those of the whole chase. Each tally is a state of a Markov chain."""

from collections import defaultdict
from collections.abc import Iterable

from rules.d100.chase.field import Course, Ending, Pursuit
from rules.d100.chase.scoring import ending_of, swung
from rules.d100.odds.chase_round import Swings

NEGLIGIBLE = 1e-10
MOST_ROUNDS = 1000
CAUGHT, ESCAPED = -1, -2
_ENDS = {Ending.CAUGHT: CAUGHT, Ending.ESCAPED: ESCAPED}


class Chain:
    """Tallies are numbered from 0, the starts first. Each has its chances of what comes a round later."""

    def __init__(self, course: Course, starts: Iterable[Pursuit], swings: Swings) -> None:
        self.steps: list[dict[int, float]] = []
        tallies, numbers = list(starts), dict[Pursuit, int]()
        for tally in tallies:  # which grows, as new ones are reached
            step: dict[int, float] = defaultdict(float)
            for swing, chance in swings.items():
                after = swung(tally, *swing)
                if (number := numbers.get(after)) is None:
                    number = numbers[after] = _ENDS.get(ending_of(course, after), len(tallies))
                    if number >= 0:
                        tallies.append(after)
                step[number] += chance
            self.steps.append(step)

    def catches(self) -> list[float]:
        """The pursuer's chance from each tally.

        Tallies are taken out one by one, and the ways through each go straight to where they led. Nothing
        is subtracted, so that even a chase of a million rounds keeps its accuracy.
        """
        steps = [step.copy() for step in self.steps]
        for last in reversed(range(len(steps))):
            steps[last].pop(last, None)
            leaving = sum(steps[last].values())
            onward = steps[last] = {to: chance / leaving for to, chance in steps[last].items()}
            for step in steps[:last]:
                if through := step.pop(last, 0.0):
                    for to, chance in onward.items():
                        step[to] += through * chance
        found = {CAUGHT: 1.0, ESCAPED: 0.0}
        for number, step in enumerate(steps):
            found[number] = sum([chance * found[to] for to, chance in step.items()])
        return [found[number] for number in range(len(steps))]

    def rounds(self) -> list[float]:
        """The chance of each length, from the first start. The last takes in all that are longer."""
        steps = [list(step.items()) for step in self.steps]
        lengths, now, running = [0.0], [1.0], 1.0
        while running > NEGLIGIBLE and len(lengths) <= MOST_ROUNDS:
            after = [0.0] * (len(steps) + len(_ENDS))
            for here, step in zip(now, steps, strict=False):
                if here:
                    for to, chance in step:
                        after[to] += here * chance
            lengths.append(after.pop() + after.pop())
            now, running = after, sum(after)
        lengths[-1] += running
        return lengths
