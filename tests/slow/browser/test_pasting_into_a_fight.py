"""A stat line pasted in the middle of a fight."""

from playwright.sync_api import expect

GANGER = "Ganger WS 30 BS 35 S 30 T 30 Ag 35 Int 25 Per 30 WP 25 Fel 25 Wounds 9"


def test_the_button_for_a_pasted_npc_is_in_view_and_the_only_one(table, gm, laptop, assert_usable):
    page = laptop(gm, table.screen)
    page.get_by_role("button", name="Add combatants").click()
    page.get_by_text("paste a stat line").click()
    page.locator("#pasted").fill(GANGER)
    expect(page.locator("#as-read")).to_contain_text("Ganger")
    expect(page.get_by_role("button", name="Bring them in")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Add", exact=True)).to_be_hidden()
    assert_usable(page)


def test_the_bestiary_is_open_each_time_that_combatants_are_added(table, gm, laptop):
    page = laptop(gm, table.screen)
    for name in ("Thug 5", "Thug 6"):
        with page.expect_response(lambda response: "/add/" in response.url):
            page.get_by_role("button", name="Add combatants").click()
        expect(page.locator("#popover .htmx-added")).to_have_count(0)
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.locator(".tracker")).to_contain_text(name)
