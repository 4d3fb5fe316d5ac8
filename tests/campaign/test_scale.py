"""A campaign ten times the size asks no more of the database, and a step reads no more sheets."""

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.characters.models import Character
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.turn_wizards import set_initiative
from campaign.play.gate import writing
from campaign.play.models import Action
from campaign.play.viewer import Viewer
from tests.campaign.crowding import crowd
from tests.campaign.table import Person

SHARED = ["website:campaign", "characters:roster", "play:actions", "library:armoury"]


def evening(table):
    gm, player = table.gm, table.player
    shared = [reverse(name, args=[table.campaign.pk]) for name in SHARED]
    for page in (
        "/",
        *shared,
        table.screen,
        table.screen + "tv/",
        table.sheet("Vex"),
        table.attack_page("Vex"),
    ):
        gm.reads(page)
        player.reads(page)
    bestiary = reverse("library:bestiary", args=[table.campaign.pk])
    for page in (bestiary, table.screen + "add/", table.combatant("Boss"), table.attack_page("Thug squad")):
        gm.reads(page)

    gm.attacks("Thug 1", "Vex", "34", helpers=["Thug 2"])
    player.answers("none")
    gm.types("1")
    gm.confirms()
    gm.undoes()
    gm.taps(table.attack_page("Boss"), filled=1, target=table.id("Thug 2"), weapon="Carbine", faces="99")
    gm.cancels()
    player.adjusts("Vex", "wound", 1)
    gm.ends_turn()
    gm.undoes()


@pytest.fixture
def costs(table, monkeypatch):
    """Play the evening. For each request: its queries, and for a wizard's step the sheets that it read."""
    found, sheets = [], []

    def note(**_):
        sheets.append(1)

    def counting(send):
        def counted(person, url, *rest, **fields):
            sheets.clear()
            with CaptureQueriesContext(connection) as queries:
                response = send(person, url, *rest, **fields)
            is_step = send.__name__ == "taps" and not url.endswith("/undo/")
            found.append(
                (url.rstrip("/0123456789").rpartition("/")[2], len(queries), is_step and len(sheets))
            )
            return response

        return counted

    def costs():
        found.clear()
        evening(table)
        return list(found)

    for name in ("opens", "taps"):
        monkeypatch.setattr(Person, name, counting(getattr(Person, name)))
    post_init.connect(note, Character)
    yield costs
    post_init.disconnect(note, Character)


def test_nothing_grows_with_the_combatants_the_log_or_the_bestiary(table, costs):
    crowd(table.fight, combatants=10, lines=200, npcs=10)
    costs()  # so that both of the others start from the same state
    usual = costs()
    crowd(table.fight, combatants=100, lines=2000, npcs=100)
    assert Character.objects.filter(encounter=table.fight).count() == 100
    assert Action.objects.count() > 400
    assert costs() == usual


def test_a_refused_first_roll_still_offers_every_target(table):
    refused = table.gm.tries.attacks("Boss", "Vex", "101")
    assert refused.status == 422
    assert "Bram" in refused.text


@pytest.mark.parametrize("helper", ["Vex", "Boss"])
def test_a_helper_who_cannot_help_is_refused_rather_than_dropped(table, helper):
    assert table.gm.tries.attacks("Thug 1", "Bram", "34", helpers=[helper]).status == 422


def test_the_next_turn_heeds_ties_and_passes_over_the_dead_though_it_reads_few(table):
    with writing(Viewer(table.campaign.memberships.get(role="gm")), "A tie") as gate:
        set_initiative(gate, Fight(table.fight), {table.id("Bram"): 10})
    table.give("Bram", ag=45)
    table.give("Boss", conditions={"dead": 0})
    turns = []
    for _ in range(3):
        table.gm.ends_turn()
        turns.append(table.turn)
    assert turns == [(1, "Bram"), (1, "Vex"), (2, "Thug squad")]
