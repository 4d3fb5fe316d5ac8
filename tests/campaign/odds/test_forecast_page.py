"""The forecast's page, and the chain of batches that fills it in."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.odds.forecast import batches, forms
from campaign.odds.forecast.projection import Share
from tests.campaign.table import NONSENSE


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """A batch is one cell and one round, and two fights are on offer."""
    monkeypatch.setattr(batches, "BATCH_SECONDS", 1e-9)
    monkeypatch.setattr(batches, "RUNS_A_CELL", 10)
    monkeypatch.setattr(forms.ForecastForm.base_fields["fights"], "choices", [(2, "2"), (1000, "1000")])


def address(table):
    return reverse("forecast:show", args=[table.campaign.pk, table.fight.pk])


def goes_on(page):
    return 'hx-trigger="load' in page.markup


def step(table, page, **fields):
    url, work = (
        re.search(each, page.markup)[1] for each in ('hx-post="([^"]+)"', 'name="work" value="(.+?)"')
    )
    return table.gm.taps(html.unescape(url), **{"work": work} | fields)


def finished(table, page):
    while goes_on(page):
        page = step(table, page)
    return page


def figures(page):
    return re.search("Who can hurt whom.*by rounds played", page.text)[0]


def test_the_same_seed_gives_the_same_figures_however_it_is_batched(table, monkeypatch):
    in_crumbs = finished(table, table.gm.opens(address(table), fights=2, seed=5))
    monkeypatch.setattr(batches, "BATCH_SECONDS", 1e9)
    at_once = table.gm.opens(address(table), fights=2, seed=5)

    assert "Done. 2 of 2 fights" in in_crumbs.text
    assert figures(in_crumbs) == figures(at_once) != figures(table.gm.opens(address(table), fights=2, seed=6))
    assert "Thug \N{MULTIPLICATION SIGN}4" in at_once.text


def test_it_stops_and_resumes_where_it_was(table):
    page = table.gm.opens(address(table), fights=2)
    stopped = step(table, page, stop=1)
    assert "Stopped." in stopped.text
    assert not goes_on(stopped)
    assert step(table, stopped, resume=1).text == step(table, page).text


def test_it_only_reads(table):
    with CaptureQueriesContext(connection) as queries:
        step(table, table.gm.opens(address(table)))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_change_to_the_fight_starts_it_again_and_says_so(table):
    page = table.gm.opens(address(table))
    table.write_up(table["Boss"])
    assert "started again" not in step(table, page).text
    table.gm.adjusts("Vex", "wound", 3)
    assert "started again" in step(table, page).text


def test_work_that_is_not_the_sites_own_is_thrown_away(table):
    page = table.gm.opens(address(table))
    for work in NONSENSE:
        assert "started again" in step(table, page, work=work).text


def test_only_those_ticked_come(table):
    threats = table.gm.reads(address(table), pcs=table.id("Bram")).partition("How it is played")[0]
    assert "Bram" in threats
    assert "Vex" not in threats
    assert "Tick at least one PC" in table.gm.reads(address(table), ticked=1)


@pytest.mark.parametrize("field", ["policy", "range", "pcs", "fights", "seed"])
def test_nonsense_in_the_address_is_marked(table, field):
    for value in NONSENSE:
        page = table.gm.opens(address(table), **{field: value})
        assert "No forecast yet" in page.text
        assert "field-error" in page.markup


def test_a_prepared_fight_is_linked_and_needs_enemies(table):
    table.prepare_another("The Vault")
    for page in (table.screen, reverse("panel:home", args=[table.campaign.pk])):
        assert address(table) in table.gm.opens(page).markup
    assert "No enemy is standing" in table.gm.reads(address(table))
    table.gm.adds("Thug", count=2)
    assert "Done." in finished(table, table.gm.opens(address(table), fights=2)).text


def test_an_ended_fight_has_no_forecast(table):
    page = table.gm.opens(address(table))
    table.gm.taps(table.screen + "end/")
    assert step(table, page).headers["HX-Refresh"] == "true"
    assert "This fight is over" in table.gm.reads(address(table))


def test_players_are_not_shown_the_way(table):
    assert "forecast" not in table.player.opens(table.screen).markup.lower()


def test_a_rare_thing_is_not_rounded_to_never():
    assert [Share.of(times, 1000).figure for times in (0, 1, 500, 999, 1000)] == [
        "0",
        "<1",
        "50",
        ">99",
        "100",
    ]


def test_each_policy_is_offered_and_the_chosen_one_is_played(table):
    page = table.gm.opens(address(table), policy="spread", seed=8)
    assert re.findall(r'name="policy" value="(\w+)"( checked)?', page.markup) == [
        ("usual", ""),
        ("focus", ""),
        ("spread", " checked"),
    ]
    assert "Spread fire · seed 8" in step(table, page).text
