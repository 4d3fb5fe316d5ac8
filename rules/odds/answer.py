"""What a question about chances is answered with, whether it was worked out or sampled."""

from math import sqrt

from rules.odds.distribution import mean
from rules.record import Record

Z = 1.96  # margins hold 19 times in 20


class Odds(Record, frozen=True):
    distribution: tuple[float, ...]  # of the thing that is counted, such as wounds or casualties
    chances: dict[str, float] = {}  # of events, by name, such as "hit" and "drop"
    runs: int = 0  # 0 is exact
    why_sampled: str = ""  # what the exact path does not know, in a GM's words

    @property
    def mean(self) -> float:
        return mean(self.distribution)

    @property
    def mean_margin(self) -> float:
        if not self.runs:
            return 0.0
        middle = self.mean
        spread = sum(chance * (value - middle) ** 2 for value, chance in enumerate(self.distribution))
        return Z * sqrt(spread / self.runs)

    def margin(self, chance: float) -> float:
        return margin(chance, self.runs) if self.runs else 0.0


def margin(chance: float, runs: int) -> float:
    """How far off a sampled chance may be. Wilson's interval, so that what never happened still has one."""
    pull = Z * Z / runs
    middle = (chance + pull / 2) / (1 + pull)
    half = Z * sqrt(chance * (1 - chance) / runs + pull / (4 * runs)) / (1 + pull)
    return abs(middle - chance) + half
