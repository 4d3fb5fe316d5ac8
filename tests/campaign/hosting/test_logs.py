"""What the terminal is told, through the real filter and formatter."""

import io
import logging

import pytest

from campaign.hosting.database import keeper
from campaign.hosting.database.backup import Occasion, kept


@pytest.fixture
def terminal():
    [handler] = [each for each in logging.getLogger().handlers if each.name == "terminal"]
    was = handler.setStream(written := io.StringIO())
    yield written.getvalue
    handler.setStream(was)


def test_a_crash_is_logged_with_its_path_and_user_but_not_what_was_typed(as_owner, terminal, monkeypatch):
    monkeypatch.setattr("campaign.accounts.views.render", lambda *arguments: 1 / 0)
    as_owner.raise_request_exception = False
    as_owner.get("/people/?q=heresy")
    assert " UTC ERROR Internal Server Error: /people/ (GET '/people/' by 'Olive')" in terminal()
    assert "ZeroDivisionError" in terminal()
    assert "heresy" not in terminal()


@pytest.mark.parametrize("link", ["/join/", "/welcome/", "/reset/1/", "/reset/1/by/2/"])
def test_a_slow_request_is_logged_without_its_token(link, as_anonymous, terminal, monkeypatch):
    monkeypatch.setattr("campaign.middleware.SLOW", -1)
    as_anonymous.get(f"{link}Sesame-1_2.3/")
    assert "WARNING Slow: " in terminal()
    assert f"GET '/{link.split('/')[1]}/[hidden]" in terminal()
    assert "Sesame" not in terminal()


def test_a_lockout_is_logged_but_never_a_password_even_in_the_wrong_box(as_anonymous, player, terminal):
    for name in ["PIET", "hunter2"] * 5:
        as_anonymous.post("/sign-in/", {"username": name, "password": "hunter3"})
    assert "Locked out 'Piet' at 127.0.0.1." in terminal()
    assert "Locked out an unknown name" in terminal()
    assert "hunter" not in terminal()


def test_an_emptied_database_is_not_backed_up(db, terminal, monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "in-use").touch()
    monkeypatch.setattr("campaign.hosting.database.preflight.is_empty", lambda: True)
    keeper.back_up_if_due()
    assert kept(Occasion.DAILY) == []
    assert "No backup was made: The database has been deleted" in terminal()
