import pytest
from playwright.sync_api import expect

from campaign.accounts.links import first_account_path


def make_account(page, name, password, button):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name=button).click()


def test_the_owner_starts_a_campaign_and_a_player_joins_from_a_phone(laptop, phone, password):
    gm = laptop(path=first_account_path())
    make_account(gm, "Olive", password, "Make my account")
    gm.goto("/c/new/")
    gm.get_by_label("Name").fill("Cold Harvest")
    gm.get_by_role("button", name="Start").click()
    gm.wait_for_url(lambda url: not url.endswith("/new/"))
    gm.goto(gm.url + "members/")
    gm.get_by_role("button", name="Make an invitation").click()

    player = phone(path=gm.get_by_label("Invitation link").input_value())
    make_account(player, "Nadia", password, "Join")

    expect(player.get_by_text("Welcome to Cold Harvest")).to_be_visible()
    gm.reload()
    expect(gm.get_by_text("Nadia").first).to_be_visible()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_pages_for_getting_in_suit_a_phone(phone, campaign, owner, settings, assert_usable, theme):
    settings.SITE_URL = "https://fate.example"
    campaign.memberships.create(user=owner, role="gm")
    page = phone(owner, f"/c/{campaign.pk}/members/", color_scheme=theme)
    page.get_by_role("button", name="Make an invitation").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert_usable(page)

    for path in ("/sign-in/", "/c/new/", "/people/", "/password/"):
        page.goto(path)
        assert_usable(page)
