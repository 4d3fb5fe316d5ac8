"""Long work that gives way to the table. Python's threads share one lock, so it has to be handed over."""

import time
from threading import get_ident
from typing import Any

from django.core.signals import request_finished, request_started
from django.dispatch import receiver

LONGEST_HOLD = 0.0004  # seconds between chances for the server to take in a request
STANDING_ASIDE = 0.001

_serving: set[int] = set()  # the threads that are answering someone


@receiver(request_started)
def _started(**_: Any) -> None:
    _serving.add(get_ident())


@receiver(request_finished)
def _finished(**_: Any) -> None:
    _serving.discard(get_ident())


class Pace:
    """One batch's time. Waiting for others counts against it, so a busy table cannot hold it open."""

    def __init__(self, seconds: float) -> None:
        _serving.discard(get_ident())  # two forecasts must not wait for each other
        self._seconds = seconds
        self._began = self._breathed = time.perf_counter()

    @property
    def spent(self) -> float:
        """1 is all of it."""
        return (time.perf_counter() - self._began) / self._seconds

    def breathe(self) -> None:
        if time.perf_counter() - self._breathed < LONGEST_HOLD:
            return
        time.sleep(0)
        while _serving and self.spent < 1:
            time.sleep(STANDING_ASIDE)
        self._breathed = time.perf_counter()
