"""Odds beside options. A page only leaves room for them: `hints.js` fetches them once it is drawn."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any, Generic, TypeVar

from django.http import JsonResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.play.viewer import Viewer
from rules.odds.answer import Odds
from rules.odds.sampling import Sampler
from rules.record import Refused
from rules.replay import Asked, Progress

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


Setup = TypeVar("Setup")
RUNS = 400  # a page may want a dozen figures, and someone is waiting for them

Hints = Mapping[str, str]
"""A few words for each option, by its key. A newline in them starts a line."""


@dataclass(frozen=True)
class Moment(Generic[Setup]):
    """A question that is waiting, how the action got there, and who wants to know the odds."""

    viewer: Viewer
    setup: Setup
    progress: Progress[Any]
    asked: Asked


@dataclass(frozen=True)
class Hinter:
    """Hints for a kind of question that any wizard may come to."""

    lines: int
    hints: Callable[[Moment[Any]], Hints]


IN_ANY_WIZARD: dict[str, Hinter] = {}


def sampler(runs: int = RUNS) -> Sampler:
    """Seeded, so that asking again gives the same figures. It never throws a die of the game."""
    return Sampler(random.Random(0).random, runs)


def room(key: str, lines: int) -> SafeString:
    """Its size is fixed, so nothing moves when the hint lands."""
    if not lines:
        return SafeString("")
    return format_html('<small class="odds-hint lines-{}" data-hint="{}"></small>', lines, key)


def answered(viewer: Viewer, work_out: Callable[[], Hints]) -> JsonResponse:
    """What cannot be worked out has no hint: the step itself says why, if it is tried."""
    try:
        hints = work_out() if viewer.campaign.hints else {}
    except Refused:
        hints = {}
    words = {key: viewer.reads(text) for key, text in hints.items()}
    return JsonResponse(words, headers={"Cache-Control": "no-store"})
