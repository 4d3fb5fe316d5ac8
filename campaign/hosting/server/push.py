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
from django.db.models import Count, Sum

from campaign.campaigns.models import Membership
from campaign.hosting.database.watch import database_is_lost

CAMPAIGN = re.compile(r"/c/([0-9]{1,18})/")
ADDRESS = re.compile(f"{CAMPAIGN.pattern}live/")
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


def totals_for(members: set[int]) -> tuple[int, int]:
    """How many are still members, and the sum of their numbers. One row says that nothing has changed."""
    present = Membership.objects.filter(pk__in=members, campaign__removed=False)
    totals = present.aggregate(members=Count("pk"), numbers=Sum("campaign__sequence"))
    return totals["members"], totals["numbers"]


@dataclass(eq=False)
class Listener:
    member: int
    address: str
    send: Any
    told: int = -1
    told_at: float = 0  # not yet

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
        self.wanted: set[str] = set()  # the addresses whose numbers are to be read at once
        self.woken = asyncio.Event()
        self.watcher: asyncio.Task[None] | None = None
        self.thread = ThreadPoolExecutor(1, "push")  # its own, so that news never queues behind pages

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await receive()
        member = await self._read(member_at, scope)
        await send({"type": "websocket.accept" if member else "websocket.close"})
        if not member:
            return
        self.listeners.add(listener := Listener(member, scope["path"], send))
        self.look_at(listener.address)
        if self.watcher is None or self.watcher.done():
            self.watcher = asyncio.create_task(self._watch())
        try:
            while await _stays_quiet(receive()) and await self._read(member_at, scope) == member:
                pass
        finally:
            self.listeners.discard(listener)
            await listener.close()

    def look_at(self, path: str) -> None:
        """The campaign that this page belongs to may just have changed."""
        if (campaign := CAMPAIGN.match(path)) and self.listeners:
            self.wanted.add(f"{campaign[0]}live/")
            self.woken.set()

    async def _watch(self) -> None:
        looked = time.monotonic()
        while self.listeners:
            self.woken.clear()
            wanted, self.wanted = self.wanted, set()
            await self._tell([each for each in self.listeners if each.address in wanted])
            if time.monotonic() >= looked + LOOK_EVERY:
                await self._look_at_all([each for each in self.listeners if each.told_at])
                looked = time.monotonic()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.woken.wait(), LOOK_EVERY)

    async def _look_at_all(self, listeners: list[Listener]) -> None:
        told = {each.member: each.told for each in listeners}  # a member's pages are told together
        if await self._read(totals_for, set(told)) != (len(told), sum(told.values())):
            return await self._tell(listeners)
        for listener in listeners:
            await listener.tell(listener.told)

    async def _tell(self, listeners: list[Listener]) -> None:
        numbers = await self._read(numbers_for, {each.member for each in listeners}) if listeners else None
        for listener in listeners:
            if numbers and listener.member in numbers:
                await listener.tell(numbers[listener.member])
            else:
                self.listeners.discard(listener)
                await listener.close()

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
