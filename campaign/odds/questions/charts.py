"""A distribution as shapes for an SVG, and as the rows of the table behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from rules.odds.distribution import Distribution

LEFT, RIGHT, TOP, FLOOR = 38, 352, 16, 176  # the plot, in a picture of 360 by 214
MOST_BARS, FEWEST_BARS, MOST_TICKS = 60, 4, 11
UNSEEN = 0.001  # a tail of less than this is gathered into the last bar
CEILINGS = (0.02, 0.04, 0.08, 0.12, 0.16, 0.2, 0.28, 0.4, 0.6, 0.8, 1.0)
TOWERS_AT = 3  # a bar for 0 that is this many times the rest is cut short, so that they can be read


def percent(chance: float) -> str:
    """What is merely close is not rounded to 0% or 100%, unless by less than arithmetic can tell."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return f"{abs(chance):.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def at_least(distribution: Distribution) -> list[float]:
    return list(accumulate(reversed(distribution)))[::-1]


@dataclass(frozen=True)
class Mark:
    at: str
    label: str


@dataclass(frozen=True)
class Bar:
    path: str
    title: str
    nothing: bool


def _y(share: float) -> float:
    return FLOOR - min(1.0, share) * (FLOOR - TOP)


def _levels(ceiling: float) -> list[Mark]:
    return [Mark(f"{_y(step / 4):.1f}", f"{25 * step * ceiling:g}%") for step in range(5)]


class Scale:
    """The values along the foot of a chart, in at most `MOST_BARS` steps."""

    def __init__(self, distributions: Sequence[Distribution]) -> None:
        values = max(FEWEST_BARS, *(sum(tail >= UNSEEN for tail in at_least(each)) for each in distributions))
        self.step = ceil(values / MOST_BARS)
        self.starts = range(0, values, self.step)
        self.open_ended = any(any(each[self.starts[-1] + 1 :]) for each in distributions)
        self.width = (RIGHT - LEFT) / len(self.starts)

    def x(self, place: float) -> float:
        return LEFT + place * self.width

    def column(self, place: int, height: float) -> str:
        return f"M{self.x(place + 0.1):.1f} {FLOOR}V{_y(height):.1f}h{0.8 * self.width:.1f}V{FLOOR}z"

    def label(self, start: int) -> str:
        if start == self.starts[-1] and self.open_ended:
            return f"{start}+"
        return str(start) if self.step == 1 else f"{start} to {start + self.step - 1}"

    def tails(self, distribution: Distribution) -> list[float]:
        return [sum(distribution[start:]) for start in self.starts]

    def chances(self, distribution: Distribution) -> list[float]:
        ends = [*self.starts[1:], None]
        return [sum(distribution[start:end]) for start, end in zip(self.starts, ends, strict=True)]

    @property
    def ticks(self) -> list[Mark]:
        every = next(each for each in (1, 2, 5, 10) if len(self.starts) <= each * MOST_TICKS)
        return [Mark(f"{self.x(place + 0.5):.1f}", str(start)) for place, start in enumerate(self.starts)][
            ::every
        ]


def exactly_chart(distribution: Distribution, mean: float) -> dict[str, object]:
    scale = Scale([distribution])
    chances = scale.chances(distribution)
    cut = chances[0] > TOWERS_AT * max(chances[1:]) > 0
    tallest = max(chances[1:] if cut else chances)
    ceiling = next((each for each in CEILINGS if each >= tallest), 1.0)
    bars = [
        Bar(
            scale.column(place, chance / ceiling),
            f"{scale.label(start)}: {percent(chance)}",
            nothing=not start,
        )
        for place, (start, chance) in enumerate(zip(scale.starts, chances, strict=True))
        if chance
    ]
    return {
        "bars": bars,
        "levels": _levels(ceiling),
        "ticks": scale.ticks,
        "mean": f"{min(RIGHT, scale.x((mean + 0.5) / scale.step)):.1f}",
        "cut": chances[0] > ceiling and f"{scale.label(0)}: {percent(chances[0])}, off the scale",
    }


def at_least_chart(distributions: Sequence[Distribution]) -> dict[str, object]:
    scale = Scale(distributions)
    lines = [
        " ".join(f"{scale.x(place + 0.5):.1f},{_y(tail):.1f}" for place, tail in enumerate(scale.tails(each)))
        for each in distributions
    ]
    return {"lines": lines, "levels": _levels(1), "ticks": scale.ticks}


def table_rows(distributions: Sequence[Distribution]) -> list[tuple[str, list[str]]]:
    """For each value, every distribution's chance of exactly that and of at least that."""
    scale = Scale(distributions)
    columns = [column for each in distributions for column in (scale.chances(each), scale.tails(each))]
    return [
        (scale.label(start), [percent(column[place]) for column in columns])
        for place, start in enumerate(scale.starts)
    ]
