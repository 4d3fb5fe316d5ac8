"""The odds page follows the typing and can be shared. The forecast plays on by itself, and can be stopped."""

from django.urls import reverse
from playwright.sync_api import expect

from campaign.odds.forecast import batches


def test_a_question_is_typed_picked_unpicked_and_shared(table, gm, player, laptop, phone, assert_usable):
    """BS 50 hits 60%. 1d10+4 averages 8.5 past armour 1, and 5.5 past Boss's 4."""
    page = laptop(gm, reverse("odds:about", args=[table.campaign.pk, "attack"]) + "?mode=single&skill=50")
    figures, target = page.locator("#odds-figures"), page.get_by_label("Pick the target")
    page.get_by_label("Armour").fill("1")
    expect(figures).to_contain_text("5.10")

    target.select_option(str(table.id("Boss")))
    expect(figures).to_contain_text("3.30")
    assert "armour" not in page.url
    target.select_option("")
    expect(page.get_by_label("Armour")).to_have_value("1")
    expect(figures).to_contain_text("5.10")
    assert_usable(page)

    shared = phone(player, page.url)
    expect(shared.locator("#odds-figures")).to_contain_text("5.10")
    assert_usable(shared)

    page.go_back()
    expect(figures).to_contain_text("3.30")
    expect(target).to_have_value(str(table.id("Boss")))


def test_a_forecast_stops_and_resumes(table, gm, laptop, assert_usable, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0.02)
    page = laptop(gm, reverse("forecast:show", args=[table.campaign.pk, table.fight.pk]) + "?fights=5000")
    progress, asked = page.locator("#progress"), []
    expect(page.locator("#fortunes")).to_contain_text("Vex")

    page.get_by_role("button", name="Stop").click()
    expect(progress).to_contain_text("Stopped.")
    page.on("request", lambda each: each.method == "POST" and asked.append(each.url))
    played = page.locator("progress").get_attribute("value")
    assert_usable(page)
    assert asked == []

    page.get_by_role("button", name="Resume").click()
    expect(progress).to_contain_text("Playing")
    expect(page.locator("progress")).not_to_have_attribute("value", played)
    page.get_by_role("button", name="Stop").click()
    expect(progress).to_contain_text("Stopped.")
    assert int(page.locator("progress").get_attribute("value")) > int(played)


def test_a_forecast_goes_on_when_the_connection_is_back(table, gm, laptop, monkeypatch, console_errors):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0.02)
    page = laptop(gm, reverse("forecast:show", args=[table.campaign.pk, table.fight.pk]) + "?fights=5000")
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.context.set_offline(True)
    played = page.locator("progress").get_attribute("value")
    page.context.set_offline(False)
    expect(page.locator("progress")).not_to_have_attribute("value", played)
    console_errors.clear()
