"""A ticket gets an unchanged poll a quick answer, and nothing else."""

import time

import pytest
from django.urls import reverse

from campaign.play.polls import GOOD_FOR, TICKET
from tests.campaign.table import HTMX


@pytest.fixture
def poll(table):
    """Piet's page has just caught up, and this is its next poll."""
    ticket = table.player.opens(table.screen, HTMX, seen=-1).headers[TICKET]
    table.campaign.refresh_from_db()

    def poll(client=table.player.client, url=table.screen, seen=table.campaign.sequence, ticket=ticket):
        return client.get(url, {"seen": seen}, headers=HTMX | {TICKET: ticket})

    return poll


def test_an_unchanged_poll_with_a_ticket_is_one_query_in_all(poll, django_assert_num_queries):
    with django_assert_num_queries(1):
        answer = poll()
    assert (answer.status_code, answer["Cache-Control"]) == (204, "private, no-store")


def test_a_change_brings_the_page(table, poll):
    table.gm.adjusts("Vex", "wound", 5)
    assert 'id="live"' in poll().text


def test_a_page_that_dropped_its_update_is_sent_it_again(table, poll):
    assert poll(seen=table.campaign.sequence - 1).status_code == 200


def test_a_ticket_is_of_no_use_to_anyone_else_or_anywhere_else(poll, as_stranger, as_anonymous):
    assert poll(as_stranger).status_code == 404
    assert "HX-Redirect" in poll(as_anonymous)
    assert poll(url="/c/999/").status_code == 404


@pytest.mark.parametrize("ticket", ["1", "1:2:3", "²:é:⟦", "9" * 5000])
def test_a_damaged_ticket_is_replaced(poll, ticket):
    answer = poll(ticket=ticket)
    assert answer.status_code == 204
    assert answer[TICKET] != ticket


def test_a_member_who_has_left_is_turned_away_at_once(table, poll):
    table.player.client.post(reverse("campaigns:leave", args=[table.campaign.pk]))
    assert poll().status_code == 404


def test_signing_out_leads_to_sign_in_at_once(table, poll):
    table.player.client.logout()
    assert "HX-Redirect" in poll()


def test_a_sign_in_ended_from_elsewhere_outlives_no_ticket(poll, player, monkeypatch):
    player.set_password("another one entirely")
    player.save()
    later = time.time() + GOOD_FOR + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert "HX-Redirect" in poll()
