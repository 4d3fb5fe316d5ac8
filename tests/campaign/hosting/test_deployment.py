"""What someone who puts the site on the internet relies on."""

import sqlite3

from django.db import OperationalError
from django.templatetags.static import static
from django.test import Client

from tests.server import run_fateburn


def test_djangos_deployment_checks_pass_with_an_https_site_url(tmp_path):
    strictly = ["check", "--deploy", "--fail-level", "WARNING"]
    run = run_fateburn(*strictly, data=tmp_path, SITE_URL="https://fate.example")
    assert (run.returncode, run.stderr) == (0, "")
    assert "no issues (3 silenced)" in run.stdout  # each has its reason in settings.py


def test_health_needs_no_sign_in_and_says_nothing_else(as_anonymous):
    response = as_anonymous.get("/health/")
    assert (response.status_code, response.text) == (200, "ok\n")
    assert not response.cookies
    assert "no-store" in response["Cache-Control"]


def full_disk(*arguments, **options):
    cause = sqlite3.OperationalError()
    cause.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError from cause


def test_every_kind_of_response_has_the_strict_policy(as_owner, as_player, as_anonymous, monkeypatch):
    as_owner.raise_request_exception = False
    responses = [
        as_anonymous.get(static("favicon.svg")),
        as_anonymous.get("/"),
        as_anonymous.get("/", headers={"Host": "fate.example"}),
        Client(enforce_csrf_checks=True).post("/sign-in/"),
        as_player.get("/nowhere/"),
    ]
    for fault in (lambda *arguments: 1 / 0, full_disk):
        monkeypatch.setattr("campaign.accounts.views.render", fault)
        responses.append(as_owner.get("/people/"))

    assert [response.status_code for response in responses] == [200, 302, 400, 403, 404, 500, 503]
    [policy] = {response["Content-Security-Policy"] for response in responses}
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_session_that_cannot_be_saved_blames_the_disk_not_the_request(as_player, settings, monkeypatch):
    settings.SESSION_SAVE_EVERY_REQUEST = True
    monkeypatch.setattr("django.contrib.sessions.models.Session.save", full_disk)
    response = as_player.get("/")
    assert response.status_code == 503
    assert "disk is full" in response.text
