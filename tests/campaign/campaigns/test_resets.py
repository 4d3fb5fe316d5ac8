import re

import pytest
from django.test import Client

from campaign.campaigns.models import Campaign

NEW_PASSWORD = "ave omnissiah"


def ask_for_link(client, member):
    return client.post(f"/c/{member.campaign_id}/members/{member.pk}/reset-link/", follow=True).text


def use(link):
    return Client().post(link, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})


def was_reset(user):
    user.refresh_from_db()
    return user.check_password(NEW_PASSWORD)


@pytest.fixture
def link(as_gm, player_member):
    return re.search(r'http://testserver(/reset/[^"]+)', ask_for_link(as_gm, player_member))[1]


@pytest.fixture
def elsewhere(db):
    return Campaign.objects.create(name="Cold Harvest")


def test_a_gms_link_sets_a_players_password_once(link, player):
    assert use(link).url == "/"
    assert was_reset(player)
    assert "has been used" in use(link).text


def test_a_link_expires(link, player, settings):
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert "has expired" in use(link).text
    assert not was_reset(player)


def test_a_gm_must_run_every_campaign_of_the_account(as_gm, gm, player_member, elsewhere):
    elsewhere.memberships.create(user=player_member.user)
    elsewhere.memberships.create(user=gm, role="player")
    assert "a campaign that you do not run" in ask_for_link(as_gm, player_member)

    elsewhere.memberships.filter(user=gm).update(role="gm")
    assert "Reset link for Piet" in ask_for_link(as_gm, player_member)


def test_a_gm_never_resets_the_owner(as_gm, campaign, owner):
    assert "Olive owns this site" in ask_for_link(as_gm, campaign.memberships.create(user=owner))


def test_a_link_dies_when_the_player_joins_someone_elses_campaign(link, player, elsewhere):
    elsewhere.memberships.create(user=player)
    assert "no longer runs all your campaigns" in use(link).text
    assert not was_reset(player)


def test_a_link_dies_when_the_player_leaves(link, player):
    player.memberships.all().delete()
    assert use(link).status_code == 404


def test_a_link_dies_when_its_gm_steps_down(link, gm):
    gm.memberships.update(role="player")
    assert use(link).status_code == 404


def test_a_gms_link_cannot_pass_for_the_owners(link, gm):
    assert use(link.replace(f"/by/{gm.pk}/", "/")).status_code == 404
