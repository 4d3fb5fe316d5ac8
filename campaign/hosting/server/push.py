"""Live pages. A WebSocket says only what its campaign's number now is, and the page fetches its own fragment.

Numbers are read from the database, so a change made by another process arrives too.
"""

import asyncio
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import Error, close_old_connections

from campaign.campaigns.models import Membership
from campaign.hosting.database.watch import database_is_lost

ADDRESS = re.compile(r"/c/([0-9]{1,18})/live/")
# Seconds.
LOOK_EVERY = 0.25  # for what other processes have changed
REPEAT_EVERY = 10  # a page that hears nothing for much longer takes its socket to be dead
CHECK_SIGN_IN_EVERY = 60

T = TypeVar("T")


def member_at(scope: dict[str, Any]) -> int | None:
    """The membership of whoever opened a socket, if they did so from one of this site's own pages."""
    request = ASGIRequest(scope | {"method": "GET"}, BytesIO())
    address, origin = ADDRESS.fullmatch(request.path), request.headers.get("Origin") or "null"
    try:
        if not address or (urlsplit(origin).netloc != request.get_host() and origin != settings.SITE_URL):
            return None
    except (DisallowedHost, ValueError):
        return None
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    members = Membership.objects.filter(campaign=int(address[1]), user=get_user(request).pk)
    members = members.filter(campaign__removed=False)
    return members.values_list("pk", flat=True).first()


def numbers_for(members: set[int]) -> dict[int, int]:
    """Of those who are still members."""
    present = Membership.objects.filter(pk__in=members, campaign__removed=False)
    return dict(present.values_list("pk", "campaign__sequence"))


@dataclass(eq=False)
class Listener:
    member: int
    send: Any
    told: int | None = None
    told_at: float = 0

    async def tell(self, number: int) -> None:
        if number != self.told or time.monotonic() > self.told_at + REPEAT_EVERY:
            self.told, self.told_at = number, time.monotonic()
            await self._send(type="websocket.send", text=str(number))

    async def close(self) -> None:
        await self._send(type="websocket.close")

    async def _send(self, **message: str) -> None:
        with suppress(OSError, RuntimeError):  # it has just closed
            await self.send(message)


class Push:
    """An ASGI application for WebSockets."""

    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.changed = asyncio.Event()
        self.watcher: asyncio.Task[None] | None = None
        self.thread = ThreadPoolExecutor(1, "push")  # its own, so that news never queues behind pages

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await receive()
        member = await self._read(member_at, scope)
        await send({"type": "websocket.accept" if member else "websocket.close"})
        if not member:
            return
        self.listeners.add(listener := Listener(member, send))
        self.changed.set()
        if self.watcher is None or self.watcher.done():
            self.watcher = asyncio.create_task(self._watch())
        try:
            while await _stays_quiet(receive()) and await self._read(member_at, scope) == member:
                pass
        finally:
            self.listeners.discard(listener)
            await listener.close()

    async def _watch(self) -> None:
        while listeners := list(self.listeners):
            self.changed.clear()
            numbers = await self._read(numbers_for, {each.member for each in listeners}) or {}
            for listener in listeners:
                if listener.member in numbers:
                    await listener.tell(numbers[listener.member])
                else:
                    self.listeners.discard(listener)
                    await listener.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), LOOK_EVERY)

    async def _read(self, query: Callable[[Any], T], argument: Any) -> T | None:
        """None if the database has failed. Sockets then close, and their pages poll and are told why."""

        def read() -> T | None:
            try:
                return None if database_is_lost() else query(argument)
            except Error:
                return None
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self.thread, read)


async def _stays_quiet(message: Any) -> bool:
    """A page has nothing to say, so the only message is that it has gone."""
    try:
        await asyncio.wait_for(message, CHECK_SIGN_IN_EVERY)
    except TimeoutError:
        return True
    return False
