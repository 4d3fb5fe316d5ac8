"""The roster, the character editor and the house rules, by hand."""

import pytest
from playwright.sync_api import expect

from campaign.characters.models import Character
from rules.d100.character.profile import Kind, Profile


@pytest.fixture
def assert_usable(assert_usable):
    """At the page's foot: higher up, axe calls any field sliding under the save bar too small."""

    def check(page):
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        assert_usable(page)

    return check


def add(campaign, **sheet):
    character = Character.of(Profile(**sheet), campaign=campaign)
    character.save()
    return character


def test_a_player_makes_a_character_on_a_phone(phone, player, campaign, assert_usable, console_errors):
    campaign.house_rules = ["starting_wounds"]
    campaign.save()
    page = phone(player, f"/c/{campaign.pk}/characters/new/")
    first, second = (page.get_by_role("group", name=f"Weapon {number}") for number in (1, 2))

    page.get_by_label("Name").first.fill("Brand")
    page.get_by_title("Toughness").fill("42")
    expect(page.get_by_text("19 to 23")).to_be_visible()
    first.get_by_label("Name").fill("Autogun")
    first.get_by_label("Damage").fill("lots")
    first.get_by_label("Qualities").fill("Reliable, Haunted")
    expect(first.get_by_text("the site: Haunted.")).to_be_visible()
    page.get_by_role("button", name="Add a weapon").click()
    second.get_by_label("Name").fill("Knife")
    second.get_by_label("Class").select_option("melee")
    page.get_by_role("button", name="Roll").click()
    expect(page.get_by_text("on 1d5")).to_be_visible()
    assert_usable(page)

    page.get_by_role("button", name="Save").click()
    expect(page.locator(".save-bar")).to_contain_text("“lots” is not a damage formula")
    page.get_by_role("link", name="Damage").click()
    assert_usable(page)
    assert "422" in console_errors.pop()
    first.get_by_label("Damage").fill("1d10+3")
    first.get_by_label("Damage").press("Enter")

    page.wait_for_url(lambda url: "/new/" not in url)
    who = Character.objects.get().profile
    assert [weapon.name for weapon in who.weapons] == ["Autogun", "Knife"]
    assert 19 <= who.wounds <= 23


def test_the_gm_makes_an_npc_and_hands_out_a_pc(laptop, phone, gm, player, campaign, assert_usable):
    campaign.house_rules = ["starting_wounds", "adversary_wounds"]
    campaign.save()
    add(campaign, name="Ysolde", damage=4, fatigue=1)
    add(campaign, name="Brother Casimir of the Ninth")
    add(campaign, name="Cultist", kind=Kind.TROOP)
    table, hand = laptop(gm, f"/c/{campaign.pk}/characters/"), phone(player, f"/c/{campaign.pk}/characters/")

    table.get_by_role("link", name="New NPC").click()
    table.get_by_label("Name").first.fill("Brute")
    table.get_by_label("Raise by size").check()
    expect(table.get_by_text("13 Wounds, from 10 as printed")).to_be_visible()
    assert_usable(table)
    table.get_by_role("button", name="Save").click()
    expect(table.get_by_role("link", name="Brute", exact=True)).to_be_visible()

    table.get_by_role("link", name="Panel").click()
    table.get_by_text("Assign Ysolde").click()
    table.get_by_role("button", name="Piet", exact=True).click()
    expect(hand.get_by_text("Played by you")).to_be_visible()
    assert_usable(table)
    assert_usable(hand)

    hand.on("dialog", lambda dialog: dialog.accept())
    hand.get_by_role("button", name="Give up Ysolde").click()
    played_by = table.get_by_role("cell").filter(has_text="Assign Ysolde").locator(".spread > span")
    expect(played_by).to_have_text("Nobody")
    expect(hand.get_by_text("Ask the GM for them")).to_be_visible()


def test_the_gm_switches_on_mooks_and_wounds(laptop, phone, gm, campaign, assert_usable):
    ysolde = add(campaign, name="Ysolde", t=38)
    add(campaign, name="Nork", t=72)
    page = laptop(gm, f"/c/{campaign.pk}/settings/")

    page.get_by_label("Toughness does not soak").check()
    expect(page.get_by_text("very frail")).to_be_visible()
    page.get_by_label("Game").select_option("dh1")
    expect(page.get_by_text("as printed in Dark Heresy.")).to_be_visible()
    page.get_by_text("Damage", exact=True).click()
    page.get_by_label("Use my book").select_option("Yes")
    page.get_by_role("button", name="Mooks and Wounds").click()
    expect(page.get_by_label("Fury of the Mook")).to_be_checked()
    assert_usable(page)
    page.get_by_role("button", name="Save").click()

    page.get_by_role("group", name="Ysolde").get_by_label("1d5").fill("3")
    expect(page.get_by_text("Starting Wounds: 18.")).to_be_visible()
    page.get_by_role("button", name="Roll the missing dice").click()
    expect(page.get_by_text("25, held at the ceiling")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Accept").click()
    page.wait_for_url("**/characters/")

    ysolde.refresh_from_db()
    assert ysolde.profile.wounds == 18
    assert ysolde.campaign.rule_changes == {"own_book": True}
    assert_usable(phone(gm, f"/c/{campaign.pk}/settings/"))
