"""Eight clients tap at the same instant, 50 times over, on real servers: two of them on PostgreSQL."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from itertools import count, cycle, islice
from threading import Barrier
from urllib.parse import urlencode, urlsplit

import pytest
from django.conf import settings
from django.utils import timezone

from campaign.accounts.models import User
from campaign.advancement.ledger import experience_of
from campaign.campaigns.models import Campaign, Membership
from campaign.characters.models import Character
from campaign.play.models import Action, Seat
from rules.d100.character.profile import Kind
from tests.campaign.table import CARBINE, HTMX, Person, person
from tests.conftest import client_for

CLIENTS, RACES = 8, 50
CSRF = "x" * 32
DONE, OPEN, UNDONE, WITHDRAWN = "done", "open", "undone", "withdrawn"


def send(server, who, url, fields=None):
    """A tap, or without fields a look. Gives the status and the page."""
    cookie = f"{settings.CSRF_COOKIE_NAME}={CSRF}"
    if who:
        cookie += f"; {settings.SESSION_COOKIE_NAME}={who.client.cookies[settings.SESSION_COOKIE_NAME].value}"
    headers = {"Cookie": cookie, "X-CSRFToken": CSRF, "Content-Type": "application/x-www-form-urlencoded"}
    method, body = ("GET", None) if fields is None else ("POST", urlencode(fields, doseq=True))
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        connection.request(method, url, body, headers | HTMX)
        response = connection.getresponse()
        return response.status, response.read().decode()


class Track:
    def __init__(self, servers):
        self.servers, self.statuses, self.sights = servers, Counter(), count(1)

    def race(self, *taps):
        """The clients share these taps out. Gives how many were accepted."""
        start = Barrier(CLIENTS)

        def run(number, tap):
            start.wait()
            # Neighbours, and those who send the same tap, go to different servers.
            return send(self.servers[(number + number // 2) % len(self.servers)], *tap)[0]

        with ThreadPoolExecutor(CLIENTS) as clients:
            statuses = list(clients.map(run, range(CLIENTS), islice(cycle(taps), CLIENTS)))
        self.statuses.update(statuses)
        assert set(statuses) <= {200, 204, 302, 400, 404, 422}, [server.output for server in self.servers]
        return sum(status < 400 for status in statuses)

    def anew(self, **fields):
        """A form from a fresh sight of its page, and so no double tap."""
        return fields | {"at": next(self.sights)}


@pytest.fixture
def servers(home):
    return home.serve(processes=2 if home.url else 1)


def step(who, action, name, **fields):
    action.refresh_from_db()
    return who, f"{action.get_absolute_url()}{name}/", {"revision": action.revision} | fields


def status_of(action):
    return Action.objects.get(pk=action.pk).status


def shoot_boss(table, who, attacker, die):
    """Ready to confirm, for the die + 3 − 4 armour."""
    who.attacks(attacker, "Boss", "34")
    who.types(str(die))
    return table.last


def the_same_answer_twice(table, track):
    table.gm.attacks("Thug 1", "Vex", "34")
    shot, dodge = table.last, table.player.questions()[0]
    given = len(shot.answers)
    track.race(*(step(who, shot, "answer", option="none", **dodge) for who in (table.player, table.gm)))
    assert len(table.last.answers) == given + 1

    damage = table.gm.questions()[0]
    assert track.race(*(step(table.gm, shot, "answer", faces=die, **damage) for die in (3, 7))) == 1
    assert track.race(step(table.gm, shot, "confirm")) == 1
    [die] = table.last.answers[-1]["answer"]["value"]
    assert (table["Vex"].damage, table["Thug 1"].weapons[0].ammo) == (die + 3 - 2, 5)


def two_attacks_on_one_target(table, track):
    shots = [
        (table.player, shoot_boss(table, table.player, "Vex", 5)),
        (table.other_player, shoot_boss(table, table.other_player, "Bram", 7)),
    ]
    track.race(*(step(who, shot, "confirm") for who, shot in shots))
    # The slower is shown the new count of Wounds, and confirms that.
    [(who, slower)] = [(who, shot) for who, shot in shots if status_of(shot) == OPEN]
    assert track.race(step(who, slower, "confirm")) == 1
    assert table["Boss"].damage == 4 + 6


def the_last_fate_point(table, track):
    table.give("Vex", fate=1)
    table.gm.adjusts("Vex", "wound", 11)
    logged, spend = Action.objects.count(), table.sheet("Vex") + "spend-fate/"
    taps = [(who, spend, track.anew(option="heal")) for who in (table.player, table.gm) * 4]
    assert track.race(*taps) == 1
    assert (table["Vex"].fate, Action.objects.count()) == (0, logged + 1)
    assert 6 <= table["Vex"].damage <= 10  # one 1d5


def undo_against_confirm(table, track):
    shot = shoot_boss(table, table.player, "Vex", 5)
    track.race(step(table.player, shot, "confirm"), step(table.gm, shot, "undo"))
    assert status_of(shot) in {UNDONE, WITHDRAWN}
    assert (table["Boss"].damage, table["Vex"].weapons[0].ammo) == (0, 6)

    first = shoot_boss(table, table.player, "Vex", 5)
    table.player.confirms()
    second = shoot_boss(table, table.other_player, "Bram", 7)
    track.race(step(table.gm, first, "undo"), step(table.other_player, second, "confirm"))
    # Whichever is first stands, and the other is shown what has changed.
    ending = status_of(first), status_of(second), table["Boss"].damage
    assert ending in {(DONE, DONE, 10), (UNDONE, OPEN, 0)}
    if status_of(second) == OPEN:
        table.gm.cancels(second)


def the_same_xp_spent_twice(table, track):
    table.gm.taps(table.home + "xp/", to=table.id("Vex"), xp=100, reason="The mill")
    vex, shop = Character.objects.get(name="Vex"), table.sheet("Vex") + "xp/buy/?buys=other"
    spent = experience_of(vex).spent
    taps = [(table.player, shop, track.anew(name=f"Contact {each}", xp=100)) for each in range(4)]
    track.race(*taps)
    assert (experience_of(vex).spent, experience_of(vex).left) == (spent + 100, 0)


def six_people_in_one_second(table, track):
    def wound(who, name):
        return who, table.sheet(name) + "adjust/", track.anew(what="wound", amount=1)

    players = [wound(who, name) for name, who in table.players.items()]
    assert track.race(*players, *(wound(table.gm, "Vex") for _ in range(3))) == CLIENTS
    assert [table[name].damage for name in table.players] == [4, 1, 1, 1, 1]


SCENES = [
    the_same_answer_twice,
    two_attacks_on_one_target,
    the_last_fate_point,
    undo_against_confirm,
    the_same_xp_spent_twice,
    six_people_in_one_second,
]


def seat_three_more(table):
    table.players = {"Vex": table.player, "Bram": table.other_player}
    for name in ("Cato", "Dara", "Enid"):
        table.write_up(person(name, Kind.PC))
        member = Membership.objects.create(campaign=table.campaign, user=User.objects.create_user(name, "x"))
        Seat.objects.create(campaign=table.campaign, key=table.id(name), member=member)
        table.players[name] = Person(table, client_for(member.user))


def wounds_by_the_log():
    taken = Counter()
    for action in Action.objects.filter(status=DONE):
        for change in action.changes:
            if change["path"] == ["sheet", "damage"]:
                taken[change["pk"]] += change.get("after", 0) - change.get("before", 0)
    return taken


def heal_and_reload(table):
    for each in Character.objects.all():
        if each.profile.damage:
            table.gm.adjusts(each.name, "heal", each.profile.damage)
        table.give(each.name, weapons=(CARBINE,))


def test_400_conflicting_changes_lose_and_double_nothing(home, servers, table):
    seat_three_more(table)
    track, scenes = Track(servers), cycle(SCENES)
    while track.statuses.total() < CLIENTS * RACES:
        next(scenes)(table, track)
        assert wounds_by_the_log() == Counter(
            {each.pk: each.profile.damage for each in Character.objects.all()}
        )
        heal_and_reload(table)

    assert not Action.objects.filter(status=OPEN).exists()
    places = list(Action.objects.filter(status=DONE).values_list("number", flat=True))
    assert len(set(places)) == len(places)
    assert not any("Traceback" in server.output for server in servers)


@pytest.mark.parametrize("home", ["postgresql"], indirect=True)
def test_two_processes_take_turns_at_one_attack(home, servers, table):
    one, other = servers
    table.gm.attacks("Thug 1", "Vex", "34")
    shot = table.last

    for here, there, who, fields, shown in [
        (one, other, table.player, {"option": "none"}, "Damage for 1 hit"),
        (other, one, table.gm, {"faces": "6"}, "Confirm"),
        (one, other, table.gm, None, "5 of 12 Wounds left"),  # 6 + 3 − 2 armour
    ]:
        poll = f"{table.screen}?seen={Campaign.objects.get().sequence}"
        assert send(there, table.gm, poll)[0] == 204
        tap = (
            step(who, shot, "answer", **fields, **who.questions()[0])
            if fields
            else step(who, shot, "confirm")
        )
        assert send(here, *tap)[0] < 400
        assert shown in send(there, table.gm, poll)[1]
    assert (status_of(shot), table["Vex"].damage) == (DONE, 7)


@pytest.mark.parametrize("home", ["postgresql"], indirect=True)
def test_the_owners_link_and_a_name_are_each_taken_once(home, servers, password):
    track, link = Track(servers), urlsplit(servers[0].first_account_link).path
    track.race(*((None, link, {"username": f"Olive {each}", "password": password}) for each in range(8)))
    owner = User.objects.get()

    gm = Membership.objects.create(campaign=Campaign.objects.create(name="Tithe"), user=owner, role="gm")
    tomorrow = timezone.now() + timedelta(days=1)
    links = [
        gm.invitations.create(campaign=gm.campaign, expires=tomorrow).get_absolute_url() for _ in range(8)
    ]
    track.race(*((None, link, {"username": "Piet", "password": password}) for link in links))
    assert gm.campaign.memberships.count() == User.objects.count() == 2
