"""From the chances of one round to those of the whole chase. Each tally is a state of a Markov chain."""

from collections import defaultdict

from rules.d100.chase.field import Course, Ending, Pursuit
from rules.d100.chase.scoring import ending_of, swung
from rules.d100.odds.chase_round import Swings

NEGLIGIBLE = 1e-10
MOST_ROUNDS = 1000
CAUGHT, ESCAPED = -1, -2
_ENDS = {Ending.CAUGHT: CAUGHT, Ending.ESCAPED: ESCAPED}


class Chain:
    """Tallies are numbered from 0, the start. Each has its chances of what comes a round later."""

    def __init__(self, course: Course, start: Pursuit, swings: Swings) -> None:
        self.steps: list[dict[int, float]] = []
        tallies, numbers = [start], dict[Pursuit, int]()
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

    def chances(self) -> tuple[float, float]:
        """The pursuer's, and the quarry's.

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
        return steps[0].get(CAUGHT, 0.0), steps[0].get(ESCAPED, 0.0)

    def rounds(self) -> list[float]:
        """The chance of each length. The last takes in all that are longer."""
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
