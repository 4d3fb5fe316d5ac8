"""A GM looks at the campaign as a player."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.campaigns.models import Membership, Role
from campaign.journal.models import Page
from tests.campaign.routes.test_routes import named_routes
from tests.campaign.table import HTMX


@pytest.fixture
def viewing(table, player_member):
    table.gm.exposes("Boss", "hidden")
    table.gm.taps(table.home + "view-as/", member=player_member.pk)
    return table


def addresses(table):
    """Of every route that needs no more than the campaign and Vex, and of the fight."""
    known = {"campaign_id": table.campaign.pk, "character_id": table.id("Vex")}
    for name, takes in named_routes().items():
        if "campaign_id" in takes and set(takes) <= set(known) and name != "campaigns:view_as":
            yield reverse(name, kwargs={each: known[each] for each in takes})
    yield table.screen


def content(response):
    """Less the frame, which has the banner, and what differs between two loads."""
    text = response.getvalue().decode(errors="replace")
    text = text.partition("<main")[2] or text
    return re.sub(r'name="(csrfmiddlewaretoken|opened)" value="[^"]*"|DTSTAMP:\w+', "", text)


def test_every_page_is_the_players_own_and_writes_nothing(viewing):
    for url in addresses(viewing):
        theirs = viewing.player.client.get(url)
        with CaptureQueriesContext(connection) as queries:
            mine = viewing.gm.client.get(url)
        assert mine.status_code == theirs.status_code, url
        assert not [each for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))], url
        if theirs.status_code == 200 and "zip" not in theirs["Content-Type"]:
            assert content(mine) == content(theirs), url


def test_a_poll_keeps_the_players_secrets(viewing):
    mine, theirs = (who.opens(viewing.screen, HTMX, seen=0) for who in (viewing.gm, viewing.player))
    assert mine.text == theirs.text
    assert "Vex" in mine.text
    assert "Boss" not in mine.text


def test_a_picture_is_seen_only_if_the_player_may_see_it(viewing):
    for audience, status in (("group", 200), ("gm", 404)):
        page = Page.objects.create(campaign=viewing.campaign, title="Map", text="![](map)", audience=audience)
        page.pictures.create(name="map", webp=b"RIFF")
        assert viewing.gm.opens(page.get_absolute_url() + "pictures/map").status == status


def test_nothing_can_be_done_in_the_players_name(viewing):
    before = viewing.snapshot_with_log()
    refusal = viewing.gm.tries.adjusts("Vex", "wound", 3).refusal
    assert refusal == "You are viewing as Piet, so nothing was changed. Stop viewing to act."
    assert viewing.gm.client.post(viewing.home + "leave/").status_code == 403
    assert viewing.snapshot_with_log() == before
    assert viewing.campaign.memberships.count() == 3


def test_a_closed_page_says_so_and_one_tap_opens_it(viewing):
    page = viewing.gm.opens(viewing.home + "panel/")
    assert "Piet cannot open this page" in page.text
    assert "You are viewing as Piet" in page.text
    stop = re.search(r'action="([^"]*/stop/[^"]*)"', page.markup)[1]
    after = viewing.gm.client.post(stop, follow=True)
    assert after.redirect_chain == [(viewing.home + "panel/", 302)]
    assert "You are viewing as" not in after.text


@pytest.mark.parametrize(
    "bad", ["https://example.com/", "//example.com/", "website:home", "/\r\nX: y", "/\x01"]
)
def test_stopping_leads_only_to_this_site(viewing, bad):
    stop = reverse("campaigns:stop_viewing", args=[viewing.campaign.pk], query={"next": bad})
    assert viewing.gm.client.post(stop).url == viewing.home


def test_a_former_gm_sees_only_as_themselves(viewing, gm_member):
    Membership.objects.filter(pk=gm_member.pk).update(role=Role.PLAYER)
    assert viewing.gm.opens(viewing.sheet("Vex") + "edit/").status == 403
    assert "viewing as" not in viewing.gm.reads()


def test_it_ends_when_the_player_leaves(viewing):
    viewing.player.taps(viewing.home + "leave/")
    assert "Boss" in viewing.gm.reads()


def test_only_a_player_of_this_campaign_can_be_picked(table, gm_member):
    for member in (gm_member.pk, 10**30, "", "²\0"):
        assert "no longer one of the players" in table.gm.taps(table.home + "view-as/", member=member).text
    assert "viewing as" not in table.gm.reads()
