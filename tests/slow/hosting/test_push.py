"""The sockets of live pages, on real servers: who may listen, what they hear, and when it ends."""

import socket
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.urls import reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from campaign.campaigns.models import Campaign
from campaign.hosting.server import push
from rules.d100.house_rules import PRESETS
from tests.browsing import site_url  # noqa: F401
from tests.slow.hosting.evening import PATIENCE


@pytest.fixture
def listen(site_url, transactional_db, campaign):  # noqa: F811
    def listen(client, origin=site_url, campaign_id=campaign.pk):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
        address = f"{site_url.replace('http', 'ws')}/c/{campaign_id}/live/"
        return connect(address, origin=origin, additional_headers={"Cookie": cookies}, proxy=None)

    return listen


def gets_in(listen, *who, **how):
    try:
        with listen(*who, **how) as heard:
            return heard.recv(PATIENCE).isdecimal()
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403
        return False


def assert_closes(heard):
    with pytest.raises(ConnectionClosed):
        for _ in range(3):
            heard.recv(PATIENCE)


def test_only_members_listen_and_only_from_the_sites_own_pages(listen, as_player, request):
    everyone = ["anonymous", "stranger", "owner", "player", "gm"]
    assert [who for who in everyone if gets_in(listen, request.getfixturevalue(f"as_{who}"))] == everyone[3:]
    for origin in (None, "null", "http://localhost:1", "https://elsewhere.example", "http://["):
        assert not gets_in(listen, as_player, origin=origin)
    assert not gets_in(listen, as_player, campaign_id=Campaign.objects.create(name="Another").pk)
    assert not gets_in(listen, as_player, campaign_id="9" * 30)


def test_a_change_is_heard_as_a_number_and_nothing_else(listen, table, as_player):
    with listen(as_player) as heard:
        before = int(heard.recv(PATIENCE))
        table.gm.adjusts("Boss", "wound", 3)
        assert heard.recv(PATIENCE) == str(before + 1)


def test_a_removed_members_socket_closes_and_the_others_stay(listen, table, as_player, as_other_player):
    with listen(as_player) as leaving, listen(as_other_player) as staying:
        as_player.post(reverse("campaigns:leave", args=[table.campaign.pk]))
        assert_closes(leaving)
        table.gm.adjusts("Boss", "wound", 3)
        now = str(Campaign.objects.get().sequence)
        assert now in (staying.recv(PATIENCE) for _ in range(3))


def test_a_socket_ends_with_its_sign_in(listen, as_player, player, monkeypatch):
    monkeypatch.setattr(push, "CHECK_SIGN_IN_EVERY", 0.05)
    with listen(as_player) as heard:
        player.set_password("another one entirely")
        player.save()
        assert_closes(heard)


def test_half_a_form_is_never_saved_and_holds_nobody_up(site_url, transactional_db, owner, as_owner):  # noqa: F811
    token, port = "x" * 32, int(site_url.rpartition(":")[2])
    session = as_owner.cookies[settings.SESSION_COOKIE_NAME]
    body = urlencode({"line": "dh2", "preset": next(iter(PRESETS)), "name": "The Whole Name"})
    head = (
        f"POST {reverse('campaigns:start')} HTTP/1.1\r\nHost: localhost\r\nX-CSRFToken: {token}\r\n"
        f"Cookie: {session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={token}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )

    def send(text):
        phone = socket.create_connection(("127.0.0.1", port), PATIENCE)
        phone.sendall(text.encode())
        return phone

    asleep = [send(head + body[:-5]) for _ in range(10)]
    with send(head + body) as awake:
        assert awake.recv(12) == b"HTTP/1.1 302"
    for phone in asleep:
        with phone:
            phone.shutdown(socket.SHUT_WR)
            phone.recv(12)
    assert [each.name for each in Campaign.objects.all()] == ["The Whole Name"]
