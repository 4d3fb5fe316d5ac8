"""A real server, killed in the middle of a wizard."""

import re

from tests.campaign.table import words
from tests.server import Visitor


def answer(visitor, action, **fields):
    page = visitor.get(action)
    key, mark = re.search(
        r'name="key"\s+value="([^"]*)">\s*<input[^>]*name="mark"\s+value="(\w+)"', page
    ).groups()
    visitor.post(action + "answer/", key=key, mark=mark, **fields)


def test_killing_the_server_mid_wizard_loses_nothing(start_server, password):
    server = start_server()
    gm = Visitor(server)
    gm.get(server.first_account_link)
    gm.post(server.first_account_link, username="Olive", password=password)
    screen = gm.post("/demo/")
    attack = re.search(r'href="([^"]+)"\s+aria-label="Attack with Gunhand 1"', screen)[1]
    ysolde = re.search(r'/attack/(\d+)/"\s+aria-label="Attack with Ysolde Varn"', screen)[1]
    screen = gm.post(attack, target=ysolde, faces="54", **{f"cover_{ysolde}": 0})  # against 35 + 10 + 10
    action = re.search(r'hx-post="([^"]+)answer/"', screen)[1]
    answer(gm, action, option="none")
    before = words(gm.get(action))
    assert "Damage for 1 hit" in before

    server.kill()
    gm.site = start_server().url

    assert words(gm.get(action)) == before  # still signed in, too
    answer(gm, action, faces="6")
    revision = re.search(r'confirm/"\s+name="revision"\s+value="(\d+)"', gm.get(action))[1]
    gm.post(action + "confirm/", revision=revision)
    assert "Ysolde Varn takes 6 wounds: 12 of 18 Wounds left" in gm.get(action)  # 6 + 3 − (4 armour − 1 Pen)
