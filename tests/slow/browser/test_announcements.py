"""Everything that a screen reader is told, word for word."""

import pytest
from playwright.sync_api import expect

from tests.campaign.encounters.chase.chasing import start_chase

LISTEN = """
window.heard = [];
const LIVE = "[aria-live], [role=alert], [role=status]";
const hear = (node) => {
  const element = node.closest ? node : node.parentElement;
  if (element?.closest(LIVE) && element.checkVisibility()) heard.push(node.textContent);
};
const WATCHED = {subtree: true, childList: true, characterData: true, attributeFilter: ["hidden"]};
addEventListener("DOMContentLoaded", () => new MutationObserver((changes) => {
  const nodes = changes.flatMap((each) => each.type === "childList" ? [...each.addedNodes] : [each.target]);
  new Set(nodes.map((node) => node.parentElement?.id === "failed" ? node.parentElement : node)).forEach(hear);
}).observe(document.body, WATCHED));
"""


def listening(page):
    page.add_init_script(LISTEN)
    page.reload()
    return page


def heard(page):
    """What was said since the last time of asking."""
    page.wait_for_function("() => heard.length")
    return " ".join(page.evaluate("() => heard.splice(0)"))


@pytest.fixture
def screen(table, gm, laptop):
    return listening(laptop(gm, table.screen))


@pytest.fixture
def sheet(table, player, phone):
    return listening(phone(player, table.sheet("Vex")))


def test_each_step_of_an_attack_and_a_new_turn_is_told_once(table, screen, sheet):
    table.give("Vex", fate=0)
    opening = "Boss attacks Vex. Carbine, single attack."
    table.gm.attacks("Boss", "Vex", "14")  # against 30 + 10
    assert heard(screen) == (
        f"{opening} d100: 14, Boss, Ballistic Skill: passes with 4 degrees. 1 hit. Waiting for Vex."
    )
    assert heard(sheet).startswith(
        f"{opening} Boss, Ballistic Skill: passes. 1 hit. Boss scores 1 hit on Vex."
    )

    table.player.answers("dodge", "90")
    dodge = "d100: 90, Vex, Dodge: fails with 6 degrees."
    assert heard(screen) == f"{dodge} Boss: Damage for 1 hit."
    assert heard(sheet) == f"{dodge} Waiting for the GM."

    table.gm.types("6")  # 6 + 3, less 2 armour
    harm = "Body: 9 damage, 7 wounds. Vex takes 7 wounds: 5 of 12 Wounds left."
    assert heard(screen) == f"d10: 6, {harm} Ready to confirm."
    assert heard(sheet) == f"{harm} Waiting for the GM to confirm."

    table.gm.confirms()
    assert heard(screen) == "Boss attacks Vex: done."
    assert heard(sheet) == "Boss attacks Vex: done. 5/12 Wounds."

    table.gm.undoes()
    assert heard(screen) == "Boss attacks Vex: undone."
    assert heard(sheet) == "Boss attacks Vex: undone. 12/12 Wounds."

    table.gm.exposes("Thug 1", "hidden")
    assert "Thug 1 is now hidden" in heard(screen)
    table.gm.ends_turn()
    assert heard(screen) == "End of turn: Thug squad. Round 1 · Vex to act."
    assert heard(sheet) == "Your turn · round 1."


def test_a_first_roll_a_refusal_and_a_lost_connection_are_told(table, sheet, console_errors):
    sheet.goto(f"{table.attack_page('Vex')}?target={table.id('Boss')}")
    sheet.get_by_label("Your own d100").fill("34")
    with sheet.expect_navigation(url=lambda url: "/attack/" not in url):
        sheet.keyboard.press("Enter")
    assert heard(sheet).endswith("Ballistic Skill: passes with 3 degrees. 1 hit. Damage for 1 hit.")

    sheet.get_by_label("Your own 1d10").fill("11")
    sheet.keyboard.press("Enter")
    assert heard(sheet) == sheet.locator(".action .error").inner_text()
    assert "422" in console_errors.pop()

    sheet.context.set_offline(True)
    assert heard(sheet) == "The connection is lost. This page will catch up by itself."
    sheet.context.set_offline(False)
    assert heard(sheet) == "The connection is back."
    expect(sheet.locator("#offline")).to_be_hidden()
    console_errors[:] = [error for error in console_errors if not ("net::" in error or "htmx:" in error)]


def test_a_chase_round_is_told_once_and_without_the_quarrys_dice(table, sheet):
    start_chase(table, pursues=["Vex"], flees=["Boss"])
    assert heard(sheet) == (
        "A chase begins. Fleeing: Boss. In pursuit: Vex."
        " The chase, round 1. Pick in secret. Vex has 0, Boss has 0: first to 3."
    )
    table.next_faces = [12, 25]
    table.player.answers("none")
    assert heard(sheet) == (
        "d100: 12, Vex, Athletics: passes with 1 degree. Boss, Athletics: fails. Vex gains 1 point on Boss."
        " Vex has 1, Boss has 0: first to 3. The chase, round 2. Pick in secret."
    )
