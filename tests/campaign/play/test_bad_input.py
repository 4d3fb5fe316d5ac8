"""No query or id in an address gives a 500. For form fields, see tests/slow/test_nonsense.py."""

import pytest

from tests.campaign.table import HTMX, NONSENSE, THUG

HUGE = "9" * 30


def test_nonsense_in_a_query(table):
    asked = [
        (table.log, ["before", "seen"]),
        (table.attack_page("Vex"), ["again", "weapon", "target", "mode"]),
        (table.sheet("Vex") + "test/", ["again", "test"]),
    ]
    for url, names in asked:
        for name in names:
            for nonsense in NONSENSE:
                assert table.player.opens(url, HTMX, **{name: nonsense}).status < 500


@pytest.mark.parametrize("missing", ["0", HUGE])
def test_an_id_that_names_nothing_is_not_found(table, missing):
    home, screen = table.home, table.screen
    pages = ["/c/{}/", home + "log/{}/", home + "characters/{}/", home + "firefights/{}/"]
    for url in [*pages, screen + "attack/{}/", screen + "attack/g{}/", screen + "combatants/{}/"]:
        assert table.gm.opens(url.format(missing), HTMX, seen="x").status == 404
    for url in [home + "log/{}/answer/", home + "characters/{}/adjust/", screen + "attack/{}/repeat/"]:
        assert table.gm.tries.taps(url.format(missing)).status == 404
    assert table.gm.tries.taps(screen + "add/", who=missing).status == 404


def test_the_ids_of_another_campaign_are_not_found(table, gm):
    table.gm.adjusts("Vex", "wound", 1)
    other = gm.memberships.create(campaign=type(table.campaign).objects.create(name="Other"), role="gm")
    for url in (table.sheet("Vex"), table.screen, table.last.get_absolute_url()):
        assert table.gm.opens(url.replace(table.home, other.campaign.get_absolute_url())).status == 404


def test_a_number_too_big_for_a_sheet_is_refused(table):
    table.give("Boss", damage=15, critical=9990, conditions={"dead": 0})
    assert "more than a sheet can hold" in table.gm.tries.adjusts("Boss", "wound", 999).refusal
    assert table["Boss"].critical == 9990


def test_the_longest_name_still_takes_a_number(table):
    table.write_up(THUG.but(name="N" * 80))
    table.gm.adds("N" * 80, count=2)
    assert "N" * 75 + " 2" in table.gm.reads()
