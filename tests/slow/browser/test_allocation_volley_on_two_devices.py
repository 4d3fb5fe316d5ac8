"""The demo's volley on two devices, from the first tap to a winner."""

from django.urls import reverse
from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name).first


def test_two_commanders_place_hits_in_turn(table, gm, player, laptop, phone, assert_usable):
    garrison = laptop(gm, reverse("miniatures:units", args=[table.campaign.pk]))
    garrison.locator("#game-allocation").get_by_role("button", name="Play the demo").click()
    expect(garrison.locator("#squad-u2")).to_be_visible()
    raiders = phone(player, garrison.url)
    button(raiders, "Command The Raiders").click()
    expect(button(raiders, "Hand back The Raiders")).to_be_visible()

    garrison.get_by_role("link", name="Shoot at Raider mob").click()
    expect(garrison.locator("#needs")).to_contain_text("Rifle: 32 shots on 4+")
    assert_usable(garrison)
    table.next_faces = [4] * 18 + [3] * 17
    button(garrison, "Roll").click()
    garrison.get_by_role("radio", name="Beam cannon").check()
    button(garrison, "Beam cannon on Tinker").click()
    raiders.get_by_role("radio", name="Heat lance").wait_for()
    assert_usable(raiders)
    raiders.get_by_role("radio", name="Heat lance").check()
    expect(button(raiders, "Heat lance on Tinker")).to_have_count(0)
    button(raiders, "Heat lance on Raider 1").click()
    garrison.get_by_role("radio", name="Flare pistol").wait_for()
    assert_usable(garrison)
    button(garrison, "Characters first").click()
    button(raiders, "Cover first").wait_for()
    raiders.wait_for_timeout(450)  # a control that has just appeared ignores taps
    button(raiders, "Cover first").click()

    # Nobody finds cover or a bodyguard, every hit wounds, and nothing is saved.
    table.next_faces = [1] * 14 + [6] * 18 + [1] * 18
    button(raiders, "Roll 2d6").click()
    expect(garrison.locator(".action")).to_contain_text("18 wounds, 18 unsaved")
    assert_usable(garrison)
    button(garrison, "Confirm").click()
    expect(raiders.locator("#squad-u2")).to_contain_text("Destroyed")
    expect(raiders.locator("#verdict")).to_contain_text("Victory for The Garrison")
    garrison.wait_for_timeout(450)
    button(garrison, "End the battle").click()
    expect(raiders.locator(".page-head")).to_contain_text("This battle is over")
