"""How many tables of six one process holds: every page polls, and every table plays attack after attack."""

import asyncio
import random
import re
import time
from html import unescape
from statistics import median, quantiles
from urllib.parse import urlencode

from campaign.accounts.models import User
from campaign.characters.models import Character
from campaign.play.models import Seat
from tests.benchmarks import firefight
from tests.benchmarks.stopwatch import Device, Stopwatch

TABLES = (10, 15, 20)
PLAYERS, TAPS = 5, 7
POLL_EVERY, BETWEEN_TAPS, SETTLING, WATCHED = 0.75, (2, 4), 6, 30  # seconds
MOST_SLOWING, MOST_MEGABYTES = 10, 150
STEP, CATCHING_UP = "step", "catching up"


def measure(server, gm, player):
    stopwatch = Stopwatch()
    tables = [Table(server, gm, player, number, stopwatch) for number in range(max(TABLES))]
    laptop, phone = (Device(server, user, Stopwatch()) for user in (gm, player))
    for seed in range(10):
        firefight.play(laptop, phone, tables[0].scene, random.Random(seed))
    firefight.renew([tables[0].scene[1], *tables[0].scene[2]])
    for _ in range(2000):
        laptop.get("/bare/", "idle")
    bare = laptop.stopwatch.milliseconds("idle")
    return [("load: the bare view, idle", bare, 1, None), *asyncio.run(fill(server, tables, stopwatch, bare))]


async def fill(server, tables, stopwatch, bare):
    rows, playing = [], []
    for count in TABLES:
        playing += [asyncio.create_task(table.play()) for table in tables[len(playing) : count]]
        await asyncio.sleep(SETTLING)
        stopwatch.times.clear()
        for broken in (await asyncio.wait(playing, timeout=WATCHED))[0]:
            broken.result()
        steps, pages = ([1000 * each for each in stopwatch.times[name]] for name in (STEP, CATCHING_UP))
        figures = [
            ("median step", median(steps), None),
            (f"95th of {len(steps)} steps", quantiles(steps, n=20)[-1], MOST_SLOWING),
            ("95th of changed pages", quantiles(pages, n=20)[-1], None),
        ]
        rows += [(f"{count} tables: {name}", took, took / bare, most) for name, took, most in figures]
        rows.append((f"{count} tables: resident, MB", None, server.megabytes, MOST_MEGABYTES))
    return rows


class Table:
    def __init__(self, server, gm, player, number, stopwatch):
        self.dice = random.Random(f"table {number}")
        self.hurried = number % TAPS  # so that the tables are at different points of an attack
        self.scene = screen, pc, _ = firefight.set_the_table(gm, player)
        Character.of(
            pc.profile.but(name="The fifth"), campaign=pc.campaign, encounter_id=pc.encounter_id
        ).save()
        self.laptop = Browser(server, gm, stopwatch, screen)
        self.phones = [Browser(server, player, stopwatch, pc.get_absolute_url())]
        for other in Character.objects.filter(campaign=pc.campaign, kind="pc").exclude(pk=pc.pk):
            member = pc.campaign.memberships.create(user=User.objects.create_user(f"Player {other.pk}"))
            Seat.objects.create(campaign=pc.campaign, key=str(other.pk), member=member)
            self.phones.append(Browser(server, member.user, stopwatch, other.get_absolute_url()))
        assert len(self.phones) == PLAYERS

    async def play(self):
        async with asyncio.TaskGroup() as table:
            for browser in (self.laptop, *self.phones):
                await asyncio.sleep(self.dice.uniform(0, POLL_EVERY / 2))
                await browser.open(browser.home)
                table.create_task(browser.keep_up())
            while True:
                await self.attack()

    async def attack(self):
        """Seven taps. Undo stands in for Next turn, and keeps the target alive."""
        (screen, pc, (mook, *helpers)), dice = self.scene, self.dice
        laptop, phone, form = self.laptop, self.phones[0], f"{screen}attack/{mook.pk}/"
        burst = {"filled": 1, "target": pc.pk, "weapon": "Slug carbine", "mode": "semi"}
        burst["helpers"] = [each.pk for each in helpers]
        await self.think()
        await laptop.get(form, htmx=False)
        await laptop.get(f"{form}?{urlencode(burst, doseq=True)}&hints=1", htmx=False)
        await self.think()
        await laptop.post(form, STEP, faces=dice.randint(1, 19), at=dice.random(), **burst)
        await laptop.open(screen)
        await self.think(phone, 'value="dodge"')
        await phone.answer(STEP, option="dodge", faces=dice.randint(60, 99))
        await self.think(phone, 'value="no"')
        await phone.answer(STEP, option="no")
        await self.think(laptop, 'class="action yours"')
        await laptop.answer(STEP, faces=" ".join(str(dice.randint(1, 5)) for _ in range(3)))
        await self.think(laptop, "confirm/")
        await laptop.confirm(STEP)
        await self.think(laptop, 'id="undo"')
        await laptop.post(laptop.find(r'id="undo" hx-post="([^"]+)"'))

    async def think(self, browser=None, shown=""):
        self.hurried -= 1
        await asyncio.sleep(self.dice.uniform(*BETWEEN_TAPS) if self.hurried < 0 else 0)
        async with asyncio.timeout(WATCHED):
            while browser and shown not in browser.page:
                await asyncio.sleep(POLL_EVERY)


class Browser(Device):
    """A live page, which does what `live.js` and `hints.js` do. Its requests are awaited."""

    def __init__(self, server, user, stopwatch, home):
        super().__init__(server, user, stopwatch)
        self.port, self.home = server.port, home
        self.idle, self.hinted, self.refresh = [], set(), asyncio.Event()
        self.seen = ""

    async def open(self, path):
        await self.get(path, htmx=False)

    async def keep_up(self):
        while True:
            waking = asyncio.get_running_loop().call_later(POLL_EVERY, self.refresh.set)
            await self.refresh.wait()
            waking.cancel()
            self.refresh.clear()
            await self.get(f"{self.home}?seen={self.seen}", CATCHING_UP)

    async def _send(self, method, path, body, timed, htmx):
        began = time.perf_counter()
        status, headers, page = await self._exchange(method, path, body or "", self._headers_for(path, htmx))
        assert status < 400, f"{method} {path}: {status} {page[:2000]}"
        if timed == STEP or (timed and page):
            self.stopwatch.times[timed].append(time.perf_counter() - began)
        self.ticket = headers.get("Poll-Ticket", self.ticket)
        if "Hx-Trigger" in headers:
            self.refresh.set()
        if page and path.partition("?")[0] == self.home:
            self.page = page
            self.seen = self.find(r'data-seen="(\d+)"')
            # Those of a folded question, which is someone else's, are not fetched.
            unfolded = re.sub(r'(?s)<details class="fold" id="for-.*?</details>', "", page)
            for hints in set(re.findall(r'data-hints="([^"]+)"', unfolded)) - self.hinted:
                self.hinted.add(hints)
                await self.get(unescape(hints), htmx=False)

    async def _exchange(self, method, path, body, headers):
        reader, writer = (
            self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        headers = self.headers | headers | {"Host": f"127.0.0.1:{self.port}", "Content-Length": len(body)}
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
