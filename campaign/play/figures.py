"""The one way to word a chance, a mean and their margins."""

from math import ceil

from rules.odds.answer import Odds

ROUNDING = 1e-13  # what adding up floats can be out by


def percent(chance: float, margin: float = 0.0) -> str:
    """0% and 100% are kept for the impossible and the certain, which no sample can show."""
    whole = int(chance * 100 + 0.5 + ROUNDING)
    if not margin and min(chance, 1 - chance) < ROUNDING:
        return f"{whole}%"
    if chance < 0.01 - ROUNDING:
        return f"<{_at_most(chance + margin)}%"
    if chance > 0.99 + ROUNDING:
        return f">{100 - _at_most(1 - chance + margin)}%"
    return f"{whole}%±{ceil(margin * 100)}" if margin else f"{whole}%"


def _at_most(chance: float) -> int:
    return max(1, ceil(chance * 100))


def average(mean: float, margin: float = 0.0) -> str:
    if mean < ROUNDING and not margin:
        return "0"
    if mean < 0.05:
        return f"<{ceil((mean + margin) * 10) / 10:.1f}"
    return f"{mean:.1f}±{ceil(margin * 10) / 10:.1f}" if margin else f"{mean:.1f}"


def chance_of(odds: Odds, event: str) -> str:
    chance = odds.chances.get(event, 0.0)
    return percent(chance, odds.margin(chance))


def mean_of(odds: Odds) -> str:
    """A sample that never varied has no spread, but is still only a sample."""
    return average(odds.mean, odds.mean_margin or odds.margin(0.0))
