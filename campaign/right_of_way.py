"""A tap goes first. What pages fetch by themselves goes one at a time, and pauses for a tap.

Python runs one thread at a time, so a step among six pages that are catching up would take as long as all
seven.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Condition, Lock
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse

from campaign.middleware import View

PATIENCE = 0.25  # seconds for a whole request, so that something long, such as an import, holds nobody up

_taps: set[HttpRequest] = set()
_quiet, _lane = Condition(), Lock()
_waits_until = ContextVar("waits_until", default=0.0)


def taps_go_first(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with _behind() if _is_unprompted(request) else _in_front(request):
            return get_response(request)

    return middleware


def give_way() -> None:
    """Long work for a poll or for hints calls this now and then, as each of their queries does."""
    if _taps and (patience := _waits_until.get() - time.monotonic()) > 0:
        with _quiet:
            _quiet.wait_for(lambda: not _taps, patience)


def _is_unprompted(request: HttpRequest) -> bool:
    fetched = "seen" in request.GET or "hints" in request.GET or request.path.endswith("/hints/")
    return fetched and request.method == "GET"


@contextmanager
def _in_front(request: HttpRequest) -> Iterator[None]:
    _taps.add(request)
    try:
        yield
    finally:
        with _quiet:
            _taps.remove(request)
            _quiet.notify_all()


@contextmanager
def _behind() -> Iterator[None]:
    before = _waits_until.set(time.monotonic() + PATIENCE)
    in_lane = _lane.acquire(timeout=PATIENCE)
    try:
        give_way()
        with connection.execute_wrapper(_after_giving_way):
            yield
    finally:
        _waits_until.reset(before)
        if in_lane:
            _lane.release()


def _after_giving_way(execute: Callable[..., Any], *query: Any) -> Any:
    give_way()
    return execute(*query)
