import pytest
from django.urls import reverse

from rules.d100.mind.corruption import Span, span_of
from tests.filling import OpenForm


def new_npc(table, fields):
    form = OpenForm(table.gm.client, reverse("characters:create", args=[table.campaign.pk]) + "?kind=elite")
    return form.save({"who-name": "Magus"} | fields)


@pytest.mark.parametrize(
    ("rows", "typed", "face", "points"),
    [
        ("untouched", "", 1, 0),
        ("touched", "", 21, 50),
        ("touched", "33", 1, 33),
        ("mutant", "", 1, 80),
    ],
)
def test_a_new_npcs_corruption_is_picked_or_rolled(table, rows, typed, face, points):
    table.next_faces = [face]
    new_npc(table, {"nature-rows": rows, "nature-corruption": typed})
    assert table["Magus"].corruption == points


def test_a_pick_outside_the_row_is_refused(table):
    assert (
        "30–50 Corruption, not 0" in new_npc(table, {"nature-rows": "touched", "nature-corruption": "0"}).text
    )


def test_traits_and_fear_reach_the_sheet(table):
    new_npc(table, {"nature-traits": "Crawler, Dark Sight", "nature-fear": "2"})
    page = table.gm.reads(table.sheet("Magus"))
    assert "Crawler automatic Dark Sight automatic" in page
    assert "Fear 2" in page


def test_the_highest_row_holds():
    assert span_of(["elite", "mutant", "touched"]) == Span(80, 80)
    assert span_of(["troop", "touched"]) == Span(40, 50)
