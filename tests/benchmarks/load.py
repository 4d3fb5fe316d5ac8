"""Many tables of six in one process. Every page keeps up, and every table plays attack after attack."""

import asyncio
import random
import re
import time
from contextlib import suppress
from html import unescape
from statistics import quantiles
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.benchmarks.stopwatch import Device, Row, Stopwatch

TABLES, MORE_TABLES, TAPS = 50, 100, 7
POLL_EVERY, BETWEEN_TAPS, SETTLING, WATCHED = 0.75, (10, 20), 10, 60  # seconds
MOST_OF_THE_WAIT, MOST_MEGABYTES = 0.5, 200
STEP, SHOWN = "a step", "a tap to the other screens"


def measure(release):
    """A step that fails ends the run."""
    runs = [(release.then, TABLES), (release.now, TABLES), (release.now, MORE_TABLES)]
    then, now, more = (figures(site, release.scenes[:tables]) for site, tables in runs)
    targets = {f"{SHOWN}, 95th": MOST_OF_THE_WAIT, "resident MB": MOST_MEGABYTES / then["resident MB"]}
    return [
        *(Row(f"{TABLES} tables: {name}", then[name], now[name], targets.get(name)) for name in now),
        *(Row(f"{MORE_TABLES} tables: {name}", None, more[name]) for name in more),
    ]


def figures(site, scenes):
    stopwatch = Stopwatch()
    with site() as server:
        asyncio.run(
            play([Table(server, scene, place, stopwatch) for place, scene in enumerate(scenes)], stopwatch)
        )
        found = {"resident MB": server.megabytes}
    for name in (SHOWN, STEP):
        found |= {
            f"{name}, median": stopwatch.median(name),
            f"{name}, 95th": quantiles(stopwatch[name], n=20)[-1],
        }
    return found


async def play(tables, stopwatch):
    tasks = []
    for table in tables:
        tasks += await table.sit_down()
    tasks += [asyncio.create_task(table.play()) for table in tables]
    await asyncio.sleep(SETTLING)
    stopwatch.clear()
    for broken in (await asyncio.wait(tasks, timeout=WATCHED, return_when=asyncio.FIRST_COMPLETED))[0]:
        broken.result()
        raise AssertionError("A page stopped listening.")


class Table:
    def __init__(self, server, scene, place, stopwatch):
        self.scene, self.dice = scene, random.Random(f"table {place}")
        self.browsers = [
            Browser(server, *each, stopwatch) for each in zip(scene.sessions, scene.pages, strict=True)
        ]
        self.hurried = place % TAPS  # so that the tables are at different points of an attack
        self.taps = self.attacks()

    async def sit_down(self):
        for browser in self.browsers:
            await browser.get(browser.home, htmx=False)
        tasks = [asyncio.create_task(browser.keep_up(self.dice.random())) for browser in self.browsers]
        for _ in range(self.hurried):
            await self.tap()
        return tasks

    async def play(self):
        await asyncio.sleep(self.dice.uniform(0, sum(BETWEEN_TAPS) / 2))
        while True:
            await asyncio.gather(self.tap(), asyncio.sleep(self.dice.uniform(*BETWEEN_TAPS)))

    async def tap(self):
        browser, shown, send = next(self.taps)
        async with asyncio.timeout(WATCHED):
            while shown not in browser.page:
                await asyncio.sleep(0.05)
        for other in self.browsers if shown else ():
            if other is not browser:
                other.awaited.append((browser.seen + 1, time.perf_counter()))
        await send()

    def attacks(self):
        """Who taps, what they must see first, and the tap. Undo stands in for Next turn."""
        scene, dice, (laptop, phone, *_) = self.scene, self.dice, self.browsers

        async def open_the_form():
            await laptop.get(scene.attack_page, htmx=False)
            await laptop.get(f"{scene.attack_page}?{urlencode(scene.burst, doseq=True)}&hints=1", htmx=False)

        async def roll():
            await laptop.post(
                scene.attack_page, STEP, faces=dice.randint(1, 19), at=dice.random(), **scene.burst
            )
            await laptop.get(scene.screen, htmx=False)

        while True:
            damage = " ".join(str(dice.randint(1, 5)) for _ in range(3))
            yield laptop, "", open_the_form
            yield laptop, 'id="live"', roll
            yield (
                phone,
                'value="dodge"',
                lambda: phone.answer(STEP, option="dodge", faces=dice.randint(60, 99)),
            )
            yield phone, 'value="no"', lambda: phone.answer(STEP, option="no")
            yield laptop, 'class="action yours"', lambda damage=damage: laptop.answer(STEP, faces=damage)
            yield laptop, "confirm/", lambda: laptop.confirm(STEP)
            yield laptop, 'class="entry', laptop.undo


class Browser(Device):
    """A live page, which does what `live.js` and `hints.js` do. Its requests are awaited."""

    def __init__(self, server, session, home, stopwatch):
        super().__init__(server, session, stopwatch)
        self.port, self.home, self.seen = server.port, home, 0
        self.idle, self.hinted, self.refresh = [], set(), asyncio.Event()
        self.awaited = []  # the numbers that taps elsewhere will bring, and when they were made
        self.ticket = {}  # which 0.1.0 gives its polls

    async def keep_up(self, phase):
        async with asyncio.TaskGroup() as page:
            page.create_task(self.listen(phase))
            while True:
                await self.refresh.wait()
                self.refresh.clear()
                await self.get(f"{self.home}?seen={self.seen}")

    async def listen(self, phase):
        site, campaign = f"127.0.0.1:{self.port}", re.match(r"/c/\d+/", self.home)[0]
        how = {"origin": f"http://{site}", "additional_headers": {"Cookie": self.cookie}, "proxy": None}
        with suppress(InvalidStatus):
            async with connect(
                f"ws://{site}{campaign}live/", open_timeout=WATCHED, ping_interval=None, **how
            ) as socket:
                async for number in socket:
                    if int(number) > self.seen:
                        self.refresh.set()
            raise AssertionError("The server closed a socket.")
        await asyncio.sleep(phase * POLL_EVERY)
        while True:
            self.refresh.set()
            await asyncio.sleep(POLL_EVERY)

    async def send(self, method, path, body, timed, htmx):
        began = time.perf_counter()
        ticket = self.ticket if "seen=" in path else {}
        status, headers, page = await self.exchange(method, path, body, self.headers(htmx) | ticket)
        assert status < 400, f"{method} {path}: {status} {page[:2000]}"
        if timed:
            self.stopwatch.add(timed, began)
        if "Poll-Ticket" in headers:
            self.ticket = {"Poll-Ticket": headers["Poll-Ticket"]}
        if "Hx-Trigger" in headers:
            self.refresh.set()
        if page and path.partition("?")[0] == self.home:
            await self.show(page)

    async def show(self, page):
        self.page = page
        self.seen = int(self.find(r'data-seen="(\d+)"'))
        while self.awaited and self.awaited[0][0] <= self.seen:
            self.stopwatch.add(SHOWN, self.awaited.pop(0)[1])
        # Those of a folded question, which is someone else's, are not fetched.
        unfolded = re.sub(r'(?s)<details\s+class="fold"\s+id="for-.*?</details>', "", page)
        for hints in set(re.findall(r'data-hints="([^"]+)"', unfolded)) - self.hinted:
            self.hinted.add(hints)
            await self.get(unescape(hints), htmx=False)

    async def exchange(self, method, path, body, headers):
        self.idle = [each for each in self.idle if not each[0].at_eof()]
        reader, writer = (
            self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        headers |= {"Host": f"127.0.0.1:{self.port}", "Content-Length": len(body)}
        lines = (f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()))
        writer.write("\r\n".join((*lines, "", body)).encode())
        first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        answered = {name.title(): value for name, _, value in (line.partition(": ") for line in rest)}
        page = await reader.readexactly(int(answered.get("Content-Length", 0)))
        if answered.get("Connection") == "close":
            writer.close()
        else:
            self.idle.append((reader, writer))
        return int(first.split()[1]), answered, page.decode()
