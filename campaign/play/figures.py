"""The one way to word a chance, a mean and their margins."""

from math import ceil

from rules.odds.answer import Odds

ROUNDING = 1e-13  # what adding up floats can be out by


def percent(chance: float, margin: float = 0.0) -> str:
    """0% and 100% are kept for the impossible and the certain, which no sample can show."""
    whole = int(chance * 100 + 0.5 + ROUNDING)
    if not margin and min(chance, 1 - chance) < ROUNDING:
        return f"{whole}%"
    figure = "<1%" if chance < 0.01 - ROUNDING else ">99%" if chance > 0.99 + ROUNDING else f"{whole}%"
    return f"{figure}±{ceil(margin * 100)}" if margin else figure


def average(mean: float, margin: float = 0.0) -> str:
    figure = "0" if mean < ROUNDING and not margin else "<0.1" if mean < 0.05 else f"{mean:.1f}"
    return f"{figure}±{ceil(margin * 10) / 10:.1f}" if margin else figure


def chance_of(odds: Odds, event: str) -> str:
    chance = odds.chances.get(event, 0.0)
    return percent(chance, odds.margin(chance))


def mean_of(odds: Odds) -> str:
    """A sample that never varied has no spread, but is still only a sample."""
    return average(odds.mean, odds.mean_margin or odds.margin(0.0))
