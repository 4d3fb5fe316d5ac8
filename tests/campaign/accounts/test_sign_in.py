from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

from axes.models import AccessAttempt
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.test import Client

from campaign.accounts.models import User
from campaign.accounts.resets import site_reset_path


def sign_in(name, password, address="127.0.0.1", **fields):
    return Client().post("/sign-in/", {"username": name, "password": password, **fields}, REMOTE_ADDR=address)


def forget_password(*names):
    return [sign_in(name, "was it this one") for name in names][-1]


def test_a_name_is_the_same_however_a_phone_capitalises_it(db, password):
    User.objects.create_user("Émile Roux", password)
    assert sign_in("émile  ROUX ", password).url == "/"


def test_a_wrong_password_keeps_the_name(player):
    page = forget_password("Piet").text
    assert "do not match" in page
    assert 'value="Piet"' in page


def test_signing_in_returns_to_our_page_but_never_to_another_site(player, password):
    assert sign_in("Piet", password, next="/password/").url == "/password/"
    assert sign_in("Piet", password, next="https://elsewhere.example/").url == "/"


def test_five_wrong_passwords_lock_out_one_name_at_one_address(player, other_player, password):
    fifth = forget_password("Piet", "PIET", "piet", "pIet", "Piet")

    assert fifth.status_code == 429
    assert "Try again in 10 minutes" in fifth.text
    assert sign_in("Piet", password).status_code == 429
    assert sign_in("Oona", password).status_code == 302
    assert sign_in("Piet", password, address="127.0.0.2").status_code == 302


def test_a_password_typed_as_a_name_is_neither_stored_nor_logged_but_still_locks(player, caplog):
    caplog.set_level("DEBUG", "axes")

    assert forget_password(*["Ave Omnissiah"] * 5).status_code == 429

    assert "omnissiah" not in f"{list(AccessAttempt.objects.values())} {caplog.text}".lower()
    assert forget_password("Nobody").status_code == 200


def test_an_upgrade_forgets_the_unknown_names_that_were_stored(player):
    for name in ("piet", "ave omnissiah"):
        AccessAttempt.objects.create(username=name, failures_since_start=1)

    migration = import_module("campaign.accounts.migrations.0002_forget_unknown_names")
    migration.forget(apps, SimpleNamespace(connection=connection))

    assert [each.username for each in AccessAttempt.objects.all()] == ["piet"]


def test_a_lockout_ends_after_ten_minutes(player, password):
    forget_password(*["Piet"] * 5)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert sign_in("Piet", password).status_code == 302


def test_a_reset_link_ends_a_lockout_at_once(player):
    forget_password(*["Piet"] * 5)
    Client().post(
        site_reset_path(player), {"new_password1": "ave omnissiah", "new_password2": "ave omnissiah"}
    )
    assert sign_in("Piet", "ave omnissiah").status_code == 302


def test_signing_out(as_player):
    as_player.post("/sign-out/")
    assert as_player.get("/").url == "/sign-in/?next=/"


def test_a_new_password_signs_out_every_other_device(as_player, password):
    lost_phone = sign_in("Piet", password).client
    new = {"new_password1": "ave omnissiah", "new_password2": "ave omnissiah"}

    assert "entered incorrectly" in as_player.post("/password/", {"old_password": "a guess"} | new).text
    as_player.post("/password/", {"old_password": password} | new)

    assert as_player.get("/").status_code == 200
    assert lost_phone.get("/").status_code == 302
    assert sign_in("Piet", "ave omnissiah").status_code == 302
