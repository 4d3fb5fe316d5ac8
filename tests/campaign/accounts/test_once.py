"""A form that arrives twice."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from campaign.accounts import once
from campaign.accounts.models import LastForm
from campaign.campaigns.models import Campaign, Invitation
from tests.conftest import client_for

START = {"name": "Embers", "line": "dh2", "preset": "printed"}


def drawn(client, **fields):
    """Those fields, as a freshly drawn page would send them."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/").text)[1]
    return fields | {"csrfmiddlewaretoken": token}


@pytest.mark.parametrize(("route", "fields"), [("campaigns:start", START), ("website:demo", {})])
def test_it_makes_one_campaign_and_both_copies_lead_there(as_owner, route, fields):
    form = drawn(as_owner, **fields)

    first, second = (as_owner.post(reverse(route), form) for _ in range(2))

    assert first.url == second.url
    assert Campaign.objects.count() == 1


def test_it_makes_one_invitation_and_a_fresh_page_makes_another(campaign, as_gm):
    for made in (1, 2):
        form = drawn(as_gm, role="player", days=7)
        for _ in range(2):
            as_gm.post(reverse("campaigns:invite", args=[campaign.pk]), form)
        assert Invitation.objects.count() == made


def test_a_refused_form_is_refused_again_and_can_be_mended(as_owner):
    form = drawn(as_owner, **START)
    for _ in range(2):
        assert "required" in as_owner.post("/c/new/", form | {"name": ""}).text
    assert as_owner.post("/c/new/", form).status_code == 302


def test_copies_that_arrive_together_make_one(transactional_db, owner):
    clients = [client_for(owner) for _ in range(3)]
    form = drawn(clients[0], **START)

    def send(client):
        try:
            return client.post("/c/new/", form).url
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        assert set(threads.map(send, clients)) == {Campaign.objects.get().get_absolute_url()}


def test_a_copy_does_not_wait_for_ever_on_the_first(as_owner, monkeypatch):
    monkeypatch.setattr(once, "WAIT_SECONDS", 0)
    form = drawn(as_owner, **START)
    as_owner.post("/c/new/", form)
    LastForm.objects.update(led_to="")

    assert "still working on it" in as_owner.post("/c/new/", form).text
    assert Campaign.objects.count() == 1
