"""A tap that changes something goes first, and everything else pauses for it.

Python runs one thread at a time, so a step among six pages that are catching up would take as long as all
seven. What pages fetch by themselves also has threads of its own, so a tap never queues behind it.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from threading import Condition
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from waitress.task import ThreadedTaskDispatcher

from campaign.middleware import View

# Seconds. A long tap, such as an import, holds nobody up, and nor does a stream of short ones.
HEAD_START, PATIENCE = 0.1, 0.5


class Lane(Enum):
    PEOPLE = "what someone asked for"
    POLLS = "pages catching up"
    ODDS = "hints and forecasts"

    @classmethod
    def of(cls, path: str, query: str) -> "Lane":
        names = {pair.partition("=")[0] for pair in query.split("&")}
        if "hints" in names or path.endswith(("/hints/", "/forecast/batch/")):
            return cls.ODDS
        return cls.POLLS if "seen" in names else cls.PEOPLE


THREADS = {Lane.PEOPLE: 6, Lane.POLLS: 1, Lane.ODDS: 1}


class Lanes:
    """Stands in for waitress's one queue of requests, with a queue for each lane."""

    def __init__(self) -> None:
        self.queues = {lane: ThreadedTaskDispatcher() for lane in Lane}
        for lane, queue in self.queues.items():
            queue.set_thread_count(THREADS[lane])

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        lane = Lane.PEOPLE if request.error else Lane.of(request.path, request.query)
        self.queues[lane].add_task(channel)

    def shutdown(self) -> None:
        for queue in self.queues.values():
            queue.shutdown()


_taps: dict[HttpRequest, float] = {}  # each to the end of its head start
_tap_ended = Condition()
_patient_until = ContextVar("patient_until", default=0.0)


def taps_go_first(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        lane = Lane.of(request.path, request.META.get("QUERY_STRING", ""))
        with _in_front(request) if request.method == "POST" and lane is Lane.PEOPLE else _behind():
            return get_response(request)

    return middleware


def give_way() -> None:
    """Long work calls this now and then, as each query does. In a tap it does nothing."""
    if _taps:
        with _tap_ended:
            while (left := min(max(_taps.values(), default=0), _patient_until.get()) - time.monotonic()) > 0:
                _tap_ended.wait(left)


@contextmanager
def _in_front(request: HttpRequest) -> Iterator[None]:
    with _tap_ended:
        _taps[request] = time.monotonic() + HEAD_START
    try:
        yield
    finally:
        with _tap_ended:
            del _taps[request]
            _tap_ended.notify_all()


@contextmanager
def _behind() -> Iterator[None]:
    before = _patient_until.set(time.monotonic() + PATIENCE)
    try:
        give_way()
        with connection.execute_wrapper(_after_giving_way):
            yield
    finally:
        _patient_until.reset(before)


def _after_giving_way(execute: Callable[..., Any], *query: Any) -> Any:
    give_way()
    return execute(*query)
