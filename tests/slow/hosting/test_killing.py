"""A real server, killed outright again and again while four people play as fast as they can."""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from threading import Event

from tests.slow.hosting.evening import Owner, eventually, query

KILLS = 50
TAPS_A_LIFE = 2  # by each player, at least


class Player:
    """`done` counts the taps that the server has acknowledged. `stored` counts those that it holds."""

    done = 0

    def play_until_cut_off(self, killed):
        try:
            while True:
                response = self.tap()
                assert response.status in (200, 204), response.text
                self.done += 1
        except (OSError, HTTPException):
            if not killed.is_set():
                raise


class Bleeder(Player):
    """Takes 3 wounds, heals 1, heals 2, and so on."""

    STEPS = [("wound", 3), ("heal", 1), ("heal", 2)]

    def __init__(self, gm, database, name):
        self.gm, self.database, self.name, self.id, self.home = gm, database, name, gm.ids[name], gm.home

    def tap(self):
        what, amount = self.STEPS[self.done % 3]
        return self.gm.taps(f"{self.home}characters/{self.id}/adjust/", what=what, amount=amount)

    def stored(self):
        mine = "SELECT lines FROM play_action WHERE wizard = 'adjust' AND title LIKE ? ORDER BY number"
        log = [json.loads(lines)[0]["text"] for (lines,) in query(self.database, mine, f"{self.name}:%")]
        told = [re.search(r"(takes|heals) (\d+)", line).groups() for line in log]
        by_the_log = sum(int(amount) * (1 if verb == "takes" else -1) for verb, amount in told)
        assert sheet(self.database, self.id)["damage"] == by_the_log == [0, 3, 2][len(log) % 3]
        return len(log)


class Gunner(Player):
    """Five taps: a hit, no Dodge, 6 on the die for 6 wounds, Confirm, and Undo."""

    def __init__(self, gm, database):
        self.gm, self.database, self.home, self.screen = gm, database, gm.home, gm.screen
        self.gunhand, self.ysolde = gm.ids["Gunhand 1"], gm.ids["Ysolde Varn"]
        self.clip, self.action = self.ammo(), None

    def tap(self):
        step = self.done % 5
        if step == 0:
            shot = {"target": self.ysolde, "faces": 54, f"cover_{self.ysolde}": 0}
            return self.gm.taps(f"{self.screen}attack/{self.gunhand}/", **shot)
        # Not from the database: opening it just after a kill would do the next server's recovery for it.
        if step == 1:
            self.action = re.search(r'hx-post="([^"]+)answer/"', self.gm.get(self.screen).markup)[1]
        page = self.gm.get(self.action).markup
        if step in (1, 2):
            key, mark = re.search(r'"key" value="([^"]*)">\s*<input[^>]*"mark" value="(\w+)"', page).groups()
            answer = {"option": "none"} if step == 1 else {"faces": 6}
            return self.gm.taps(self.action + "answer/", key=key, mark=mark, **answer)
        if step == 3:
            revision = re.search(r'confirm/" name="revision" value="(\d+)"', page)[1]
            return self.gm.taps(self.action + "confirm/", revision=revision)
        return self.gm.taps(self.action + "undo/")

    def ammo(self):
        return sheet(self.database, self.gunhand)["weapons"][0]["ammo"]

    def stored(self):
        attacks = "SELECT status, json_array_length(answers) FROM play_action WHERE wizard = 'attack'"
        log = query(self.database, attacks)
        hits = sum(status == "done" for status, _ in log)
        assert (sheet(self.database, self.ysolde)["damage"], self.ammo()) == (6 * hits, self.clip - hits)
        return sum({"open": answers, "done": 4, "undone": 5}[status] for status, answers in log)


def sheet(database, character):
    return json.loads(query(database, "SELECT sheet FROM characters_character WHERE id = ?", character)[0][0])


def play_and_kill(server, players, chance):
    """The kill waits for everyone to get somewhere, however slow the machine, and then comes at random."""
    goals, killed = {player: player.done + TAPS_A_LIFE for player in players}, Event()
    with ThreadPoolExecutor(len(players)) as pool:
        playing = {player: pool.submit(player.play_until_cut_off, killed) for player in players}
        try:
            eventually(lambda: all(each.done >= goals[each] or playing[each].done() for each in players))
            time.sleep(chance.uniform(0, 0.2))
        finally:
            killed.set()
            server.kill()
    for each in playing.values():
        each.result()


def test_fifty_kills_lose_nothing_acknowledged_and_half_apply_nothing(start_server):
    server, chance = start_server(), random.Random(8)
    gm, database = Owner(server), server.data / "fateburn.sqlite3"
    players = [Gunner(gm, database)]
    gm.opens_a_demo()  # another, where the Gunner's Undo does not reach
    players += [Bleeder(gm, database, name) for name in ("Ysolde Varn", "Brother Odrec", "Tamsin Quill")]
    unacknowledged = 0

    for _ in range(KILLS):
        play_and_kill(server, players, chance)
        server = start_server()
        gm.site = server.url
        assert query(database, "PRAGMA integrity_check") == [("ok",)]
        for player in players:
            stored = player.stored()
            assert stored in (player.done, player.done + 1)  # the tap in flight may have been saved
            unacknowledged += stored - player.done
            player.done = stored

    print(f"Taps: {[player.done for player in players]}; saved but never acknowledged: {unacknowledged}")
    assert all(player.done >= KILLS * TAPS_A_LIFE for player in players)
