"""A form that arrives twice."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.accounts import once
from campaign.accounts.links import first_account_path
from campaign.accounts.models import LastForm, User
from campaign.accounts.resets import site_reset_path
from campaign.campaigns.models import Campaign, Invitation
from tests.conftest import client_for

START = {"name": "Embers", "line": "dh2", "preset": "printed"}


def drawn(client, page="/", **fields):
    """Those fields, as a freshly drawn page would send them."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)[1]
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


@pytest.fixture(params=["first account", "player", "gm", "reset"])
def way_in(request, db):
    """A link that sets Nadia's password and signs her in, and what she types there."""
    password = "ash-and-ember-77"
    typed = {"username": "Nadia", "password": password}
    if request.param == "first account":
        return first_account_path(), typed
    campaign, as_gm = request.getfixturevalue("campaign"), request.getfixturevalue("as_gm")
    if request.param == "reset":
        path = site_reset_path(User.objects.create_user("Nadia"))
        return path, {"new_password1": password, "new_password2": password}
    as_gm.post(reverse("campaigns:invite", args=[campaign.pk]), {"role": request.param, "days": 7})
    return Invitation.objects.get().get_absolute_url(), typed


@pytest.mark.parametrize("first_answer", ["dropped", "heard"])
def test_someone_signed_out_who_sends_it_twice_ends_up_signed_in(way_in, first_answer):
    (path, typed), phone = way_in, Client(enforce_csrf_checks=True)
    form, cookies = drawn(phone, path, **typed), deepcopy(phone.cookies)

    first = phone.post(path, form)
    if first_answer == "dropped":
        phone.cookies = cookies
    second = phone.post(path, form)

    assert second.url == first.url
    assert phone.get(second.url).wsgi_request.user == User.objects.get(username="Nadia")


@pytest.mark.parametrize("unlike", ["in its password", "in time"])
def test_only_a_prompt_and_exact_copy_signs_in(db, unlike):
    path, phone = first_account_path(), Client()
    form = drawn(phone, path, username="Nadia", password="ash-and-ember-77")
    phone.post(path, form)
    if unlike == "in time":
        LastForm.objects.update(expires=timezone.now())
    else:
        form["password"] = "something-else-77"

    assert Client().post(path, form).wsgi_request.user.is_anonymous
