import pytest
from django.test import Client
from django.utils import timezone

from campaign.accounts.models import User


@pytest.fixture
def invite(campaign, as_gm):
    def invite(role="player"):
        as_gm.post(f"/c/{campaign.pk}/invitations/", {"role": role, "days": 7})
        return campaign.invitations.first()

    return invite


def join(invitation, name):
    return Client().post(invitation.get_absolute_url(), {"username": name, "password": "ave omnissiah"})


def roles(campaign):
    return dict(campaign.memberships.values_list("user__username", "role"))


def test_two_players_join_by_one_link_with_a_name_and_a_password(campaign, invite):
    invitation = invite()
    nadia = join(invitation, "Nadia")
    join(invitation, "Bram")

    assert nadia.url == f"/c/{campaign.pk}/"
    assert "Welcome to The Ashen Tithe" in nadia.client.get(nadia.url).text
    assert roles(campaign)["Nadia"] == roles(campaign)["Bram"] == "player"
    campaign.refresh_from_db()
    assert campaign.sequence == 2


def test_someone_with_an_account_is_asked_first_and_a_double_tap_is_harmless(campaign, invite, as_stranger):
    link = invite().get_absolute_url()
    assert "Join as Stig" in as_stranger.get(link).text
    assert "Stig" not in roles(campaign)

    assert as_stranger.post(link).url == as_stranger.post(link).url == f"/c/{campaign.pk}/"
    assert roles(campaign)["Stig"] == "player"


def test_a_name_that_differs_only_in_capitals_is_taken(invite):
    assert "already called PIET" in join(invite(), "PIET").text
    assert User.objects.count() == 4


def test_a_link_for_a_gm_works_once(campaign, invite):
    invitation = invite("gm")
    join(invitation, "Nadia")
    assert "used up" in join(invitation, "Bram").text
    assert roles(campaign)["Nadia"] == "gm"
    assert not User.objects.filter(username="Bram").exists()


def test_a_link_never_changes_the_role_of_someone_already_in(campaign, invite, as_gm):
    as_gm.post(invite("player").get_absolute_url())
    assert roles(campaign)["Greta"] == "gm"


def test_an_expired_link_says_so(campaign, invite):
    invitation = invite()
    campaign.invitations.update(expires=timezone.now())
    assert "has expired" in join(invitation, "Nadia").text
    assert "Nadia" not in roles(campaign)


def test_a_withdrawn_link_says_so(campaign, invite, as_gm):
    invitation = invite()
    as_gm.post(f"/c/{campaign.pk}/invitations/{invitation.pk}/withdraw/")
    assert "withdrawn" in join(invitation, "Nadia").text


def test_players_never_see_an_invitation(campaign, invite, as_player):
    assert invite("gm").token not in as_player.get(f"/c/{campaign.pk}/members/").text


@pytest.mark.parametrize(
    ("site_url", "lan", "address"),
    [
        ("https://fate.example", ["192.168.1.20"], "https://fate.example"),
        ("", ["192.168.1.20", "172.17.0.1"], "http://192.168.1.20:8000"),
    ],
)
def test_a_link_carries_the_site_url_or_else_the_lan_address(
    campaign, invite, as_gm, settings, site_url, lan, address
):
    settings.SITE_URL, settings.LAN_ADDRESSES = site_url, lan
    token = invite().token
    page = as_gm.get(f"/c/{campaign.pk}/members/", SERVER_PORT="8000").text
    assert f"{address}/join/{token}/" in page
    assert "as a QR code" in page


def test_the_gm_can_pick_another_network_for_the_code(campaign, invite, as_gm, settings):
    settings.NETWORK_NAMES = {"10.0.0.23": "Wi-Fi", "192.168.137.1": "Hotspot"}
    settings.LAN_ADDRESSES = list(settings.NETWORK_NAMES)
    token = invite().token

    page = as_gm.get(f"/c/{campaign.pk}/members/", SERVER_PORT="8000").text

    assert page.index("Wi-Fi, 10.0.0.23") < page.index("Hotspot, 192.168.137.1")
    assert f"http://192.168.137.1:8000/join/{token}/" in page
    assert page.count("as a QR code") == 2


def test_with_neither_the_page_says_how_to_let_phones_in(campaign, invite, as_gm):
    invite()
    page = as_gm.get(f"/c/{campaign.pk}/members/").text
    assert "--lan" in page
    assert "as a QR code" not in page
