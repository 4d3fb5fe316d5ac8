import re

import pytest
from django.core.management import CommandError, call_command


def test_the_owner_lets_someone_start_campaigns_and_thinks_again(as_owner, as_player, player):
    as_owner.post(f"/people/{player.pk}/allow/", {"may_start_campaigns": "yes"})
    assert as_player.get("/c/new/").status_code == 200

    as_owner.post(f"/people/{player.pk}/allow/", {"may_start_campaigns": "no"})
    assert as_player.get("/c/new/").status_code == 403


def test_the_owner_makes_a_reset_link_for_anyone(as_owner, as_anonymous, stranger):
    page = as_owner.post(f"/people/{stranger.pk}/reset-link/").text
    link = re.search(r'http://testserver(/reset/[^"]+)', page)[1]
    assert "A new password for Stig" in as_anonymous.get(link).text


def test_a_locked_out_owner_gets_a_link_from_the_command_line(owner, as_anonymous, capsys):
    call_command("reset_link", "--port", "8040")
    link = re.search(r"http://127.0.0.1:8040(\S+)", capsys.readouterr().out)[1]

    as_anonymous.post(link, {"new_password1": "ave omnissiah", "new_password2": "ave omnissiah"})

    assert as_anonymous.get("/people/").status_code == 200
    assert "has been used" in as_anonymous.get(link).text


def test_the_command_says_when_there_is_no_such_person(db):
    with pytest.raises(CommandError, match="called Horus"):
        call_command("reset_link", "Horus")
    with pytest.raises(CommandError, match="no owner yet"):
        call_command("reset_link")


def test_the_admin_is_the_owners_and_uses_our_sign_in(campaign, as_anonymous, as_gm, as_owner):
    assert as_anonymous.get("/admin/", follow=True).redirect_chain[-1][0] == "/sign-in/?next=/admin/"
    assert as_gm.get("/admin/", follow=True).status_code == 403
    assert "The Ashen Tithe" in as_owner.get(f"/admin/campaigns/campaign/{campaign.pk}/change/").text


def test_the_owner_cannot_lock_themselves_out_in_the_admin(owner, as_owner):
    as_owner.post(f"/admin/accounts/user/{owner.pk}/change/", {"username": "Olivia"})
    owner.refresh_from_db()
    assert (owner.username, owner.is_superuser, owner.is_active) == ("Olivia", True, True)
