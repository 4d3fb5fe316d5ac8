"""A volley of Evasion on two devices."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name).first


def test_the_ironclads_shoot_militia_in_ruins(table, gm, player, laptop, phone, assert_usable):
    screen = laptop(gm, table.home + "miniatures/")
    button(screen.locator("#game-evasion"), "Play the demo").click()
    expect(screen.locator("#unit-u01")).to_be_visible()
    hand = phone(player, screen.url[screen.url.index(table.home) :])
    button(hand, "Command The Valley").click()
    militia = hand.locator("#unit-u01")
    militia.get_by_label("Terrain").select_option("ruins")
    expect(screen.locator("#unit-u01")).to_contain_text("in ruins, concealed, dug in")

    screen.get_by_role("link", name="Shoot with Ironclads").click()
    expect(screen.locator("#previews")).to_contain_text("Repeater: 8 shots, hitting on 4+")
    assert_usable(screen)
    table.next_faces = [4, 4, *[1] * 9, 1, 2, 6]  # two hits, a save of 1, and a 6 to pick
    button(screen, "Roll").click()
    button(hand, "Roll 2d6 for 2+").click()
    button(screen, "1 × Gunner").click()
    button(screen, "Confirm").click()

    expect(militia).to_contain_text("0 × Gunner")
    assert_usable(hand)
    button(hand, "Remove one").click()
    expect(militia).not_to_contain_text("suppression marker")

    for name in ("Stand-in charts", "Designer's report"):
        hand.get_by_role("link", name=name).click()
        hand.wait_for_load_state()
        assert_usable(hand)
