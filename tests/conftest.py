"""The cast of every test.

The owner runs the site but is in no campaign. The GM runs `campaign`, where the player and the other
player play. The stranger has an account and nothing else. `as_gm`, `as_player` and so on are their
signed-in clients. `table` seats them at a running fight.
"""

import os

import pytest
from django.test import Client

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Membership, Role
from tests.campaign.table import table  # noqa: F401
from tests.server import start_server  # noqa: F401

PASSWORD = "the emperor protects"


@pytest.fixture
def password():
    """Everyone's password."""
    return PASSWORD


@pytest.fixture
def owner(db):
    return User.objects.create_superuser("Olive", PASSWORD)


@pytest.fixture
def gm(db):
    return User.objects.create_user("Greta", PASSWORD)


@pytest.fixture
def player(db):
    return User.objects.create_user("Piet", PASSWORD)


@pytest.fixture
def other_player(db):
    return User.objects.create_user("Oona", PASSWORD)


@pytest.fixture
def stranger(db):
    return User.objects.create_user("Stig", PASSWORD)


@pytest.fixture
def campaign(owner, gm, player, other_player):
    campaign = Campaign.objects.create(name="The Ashen Tithe")
    for user, role in [(gm, Role.GM), (player, Role.PLAYER), (other_player, Role.PLAYER)]:
        Membership.objects.create(campaign=campaign, user=user, role=role)
    return campaign


@pytest.fixture
def gm_member(campaign, gm):
    return campaign.memberships.get(user=gm)


@pytest.fixture
def player_member(campaign, player):
    return campaign.memberships.get(user=player)


@pytest.fixture
def other_player_member(campaign, other_player):
    return campaign.memberships.get(user=other_player)


def client_for(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def as_owner(owner):
    return client_for(owner)


@pytest.fixture
def as_gm(gm):
    return client_for(gm)


@pytest.fixture
def as_player(player):
    return client_for(player)


@pytest.fixture
def as_other_player(other_player):
    return client_for(other_player)


@pytest.fixture
def as_stranger(stranger):
    return client_for(stranger)


@pytest.fixture
def as_anonymous(db):
    return Client()


def fail_a_skip_in_ci(report):
    if report.skipped and os.environ.get("CI", "").lower() in ("true", "1"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_a_skip_in_ci((yield))
