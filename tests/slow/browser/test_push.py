"""Pages hear of changes by their socket, and poll only while they have none."""

from django.urls import reverse
from playwright.sync_api import expect


def listening(page):
    """Reloads it, and gives the list that its requests go into from when its socket first speaks."""
    with page.expect_websocket() as opened:
        page.reload()
    page.wait_for_timeout(1000)
    assert not opened.value.is_closed()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    return requests


def test_an_idle_page_asks_for_nothing_and_a_change_is_fetched_once(table, player, phone):
    sheet = phone(player, table.sheet("Vex"))
    requests = listening(sheet)
    sheet.wait_for_timeout(2000)
    assert requests == []

    table.gm.adjusts("Vex", "wound", 5)

    expect(sheet.locator(".entry")).to_contain_text("takes 5 wounds")
    sheet.wait_for_timeout(1000)
    assert len([url for url in requests if "seen=" in url]) == 1


def test_a_page_of_the_journal_says_when_its_reader_is_waited_for(table, player, phone):
    page = phone(player, reverse("journal:index", args=[table.campaign.pk]))
    table.gm.attacks("Boss", "Vex", "14")
    expect(page.locator("#live")).to_contain_text("You are being waited for")


def test_a_page_polls_while_its_socket_is_down_and_stops_when_it_is_back(table, player, phone):
    sheet = phone(player, "/")
    down = [True]
    sheet.route_web_socket("**/live/", lambda socket: socket.close() if down else socket.connect_to_server())
    sheet.goto(table.sheet("Vex"))

    table.gm.adjusts("Vex", "wound", 5)
    expect(sheet.locator(".entry")).to_contain_text("takes 5 wounds")

    down.clear()
    sheet.dispatch_event("body", "online")
    sheet.wait_for_timeout(2000)
    requests = []
    sheet.on("request", lambda request: requests.append(request.url))
    sheet.wait_for_timeout(2000)
    assert requests == []


def test_a_socket_that_falls_silent_is_given_up_on(table, player, phone):
    sheet = phone(player, "/")
    sheet.clock.install()
    sheet.route_web_socket("**/live/", lambda socket: socket.send("0"))
    sheet.goto(table.sheet("Vex"))
    sheet.wait_for_timeout(1000)
    table.gm.adjusts("Vex", "wound", 5)
    sheet.wait_for_timeout(1000)
    expect(sheet.locator(".entry")).to_have_count(0)

    sheet.clock.fast_forward(25_000)

    expect(sheet.locator(".entry")).to_contain_text("takes 5 wounds")
