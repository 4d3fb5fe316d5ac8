"""A skirmish on two devices: a mook cut down, a horde's rush, and a save."""

from django.urls import reverse
from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name).first


def test_wren_fells_a_cultist_is_mobbed_and_stabilises(table, gm, player, laptop, phone, assert_usable):
    screen = laptop(gm, reverse("miniatures:units", args=[table.campaign.pk]))
    button(screen.locator("#game-ogres"), "Play the demo").click()
    screen.wait_for_url("**/ogres/**")
    hand = phone(player, screen.url)
    button(hand, "Play Wren Sallow").click()
    expect(screen.locator("#figure-3")).to_contain_text(player.username)
    table.next_faces = [2, 3, 4, 1, 18]
    button(screen, "Roll initiative").click()
    button(screen, "Roll for everyone").click()
    expect(hand.locator(".page-head")).to_contain_text("Round 1: Cultist horde")

    table.next_faces = [10]  # 10 + 1 + AC 9
    hand.get_by_role("link", name="Attack", exact=True).click()
    hand.locator("label.chip", has_text="Cultist 1").click()
    assert_usable(hand)
    button(hand, "Roll").click()
    button(hand, "Confirm").click()
    expect(screen.locator("#figure-5")).to_contain_text("7 of 8 standing")

    table.next_faces = [1, 1, 12, 1, 1, 20, 1]  # Wren is every third target
    screen.get_by_role("link", name="Attack with Cultist horde").click()
    button(screen, "Roll all").click()
    button(screen, "Confirm").click()
    expect(hand.locator(".own-figure .ring.red")).to_have_count(3)

    for name in ("Round 1: Sergeant Oake", "Round 1: Dee", "Round 1: The Verger", "Round 2"):
        screen.locator("#next-turn").click()
        expect(screen.locator(".page-head")).to_contain_text(name)
        screen.wait_for_timeout(450)  # a control that has just changed ignores taps
    table.next_faces = [10]
    button(hand, "Roll 1d20").click()
    expect(screen.locator("#figure-3")).to_contain_text("Down, stable")
    assert_usable(screen)
    assert_usable(hand)
