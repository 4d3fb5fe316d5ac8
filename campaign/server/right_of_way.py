"""Whoever is waiting goes first: a tap before a page, a page before a poll, and a poll before any odds.

Python runs one thread at a time, so a step among six pages that are catching up would take as long as all
seven. Each kind of request has threads of its own, so it never queues behind a lesser one, and pauses for
a greater.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar
from enum import IntEnum
from threading import Condition
from typing import Any, NamedTuple

from django.db import connection
from django.http import HttpRequest, HttpResponse
from waitress.task import ThreadedTaskDispatcher

from campaign.middleware import View

# Seconds. A long request, such as an import, holds nobody up, and nor does a stream of short ones.
HEAD_START, PATIENCE = 0.1, 0.5


class Lane(IntEnum):
    TAPS = 0
    PAGES = 1
    POLLS = 2
    ODDS = 3

    @classmethod
    def of(cls, method: str | None, path: str, query: str) -> "Lane":
        names = {pair.partition("=")[0] for pair in query.split("&")}
        if "hints" in names or path.endswith(("/hints/", "/forecast/", "/forecast/batch/")):
            return cls.ODDS
        if method == "POST":
            return cls.TAPS
        return cls.POLLS if "seen" in names else cls.PAGES


THREADS = {Lane.TAPS: 4, Lane.PAGES: 4, Lane.POLLS: 1, Lane.ODDS: 1}


class Queues:
    """Stands in for waitress's one queue of requests, with one for each lane."""

    def __init__(self) -> None:
        self.queues = {lane: ThreadedTaskDispatcher() for lane in Lane}
        for lane, queue in self.queues.items():
            queue.set_thread_count(THREADS[lane])

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        lane = Lane.PAGES if request.error else Lane.of(request.command, request.path, request.query)
        self.queues[lane].add_task(channel)

    def shutdown(self) -> None:
        for queue in self.queues.values():
            queue.shutdown()


class Serving(NamedTuple):
    lane: Lane
    since: float


_everyone: list[Serving] = []
_one_ended = Condition()
_this_one: ContextVar[Serving | None] = ContextVar("serving", default=None)


def take_turns(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        lane = Lane.of(request.method, request.path, request.META.get("QUERY_STRING", ""))
        _everyone.append(serving := Serving(lane, time.monotonic()))
        before = _this_one.set(serving)
        try:
            with connection.execute_wrapper(_after_giving_way):
                return get_response(request)
        finally:
            _this_one.reset(before)
            with _one_ended:
                _everyone.remove(serving)
                _one_ended.notify_all()

    return middleware


def give_way() -> None:
    """Long work calls this now and then, as each query does."""
    if len(_everyone) > 1 and (serving := _this_one.get()):
        with _one_ended:
            while (seconds := _held_until(serving) - time.monotonic()) > 0:
                _one_ended.wait(seconds)


def _held_until(serving: Serving) -> float:
    ahead = [other.since + HEAD_START for other in _everyone if other.lane < serving.lane]
    return min(max(ahead, default=0), serving.since + PATIENCE)


def _after_giving_way(execute: Callable[..., Any], *query: Any) -> Any:
    give_way()
    return execute(*query)
