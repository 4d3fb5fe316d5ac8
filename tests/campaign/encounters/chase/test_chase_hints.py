"""Vex runs on 15 against the Boss's 10, and tests Navigate and Awareness on 10 and Acrobatics on 20."""

import html
import json
import re

import pytest

from campaign.encounters.models import Encounter
from campaign.play.models import Action
from rules.d100.character.profile import Exposure
from tests.campaign.encounters.chase.chasing import start_chase


def hints(person, nth=0):
    page = person.opens(person.table.last.get_absolute_url()).markup
    return json.loads(person.opens(html.unescape(re.findall(r'data-hints="([^"]+)"', page)[nth])).markup)


def afresh(table, **terms):
    """The round as it opens with everyone's present numbers."""
    if Action.objects.filter(status="open").exists():
        table.gm.cancels()
    Encounter.objects.filter(kind="chase").update(stage="ended")
    return start_chase(table, **terms)


def test_a_player_is_told_only_of_their_own_dice(table):
    start_chase(table, pursues=["Vex"], flees=["Boss"], crowd=-10)
    assert hints(table.player) == {
        "none": "5% · avg 0.1 degrees",
        "route": "you +1.9",  # two degrees on 1-9, and one on 10
        "shortcut": "you +0.9",
        "acrobatics": "you +2.4",  # 9 × 3 + 10 × 2 + 1 degrees, at +5
        "clear_crowd": "you +0.1",
        "stop_them": "them −0.1",
        "legend": "Under each aid: its average effect on the test.",
    }


def test_an_unrevealed_pursuers_numbers_change_nothing_until_it_is_revealed(table):
    afresh(table, pursues=["Boss"], flees=["Vex"])
    before, for_the_gm = hints(table.player), hints(table.gm)
    table.give("Boss", s=80, skills={"acrobatics": 30})
    afresh(table, pursues=["Boss"], flees=["Vex"])

    assert hints(table.player) == before
    assert hints(table.gm) != for_the_gm

    table.give("Boss", exposure=Exposure.REVEALED)
    afresh(table, pursues=["Boss"], flees=["Vex"])
    assert hints(table.player) == hints(table.gm)


def test_evenly_matched_runners_have_even_chances(table):
    table.give("Boss", exposure=Exposure.REVEALED)
    start_chase(table, pursues=["Bram"], flees=["Boss"])
    assert hints(table.other_player)["none"] == "10% · avg 0.2 degrees · win 50%"


def test_a_hidden_pursuer_changes_nothing(table):
    table.give("Boss", exposure=Exposure.REVEALED)
    afresh(table, pursues=["Boss"], flees=["Vex"])
    before = hints(table.player)
    chase = afresh(table, pursues=["Thug squad", "Boss"], flees=["Vex"])
    assert hints(table.player) != before

    table.give("Thug 1", exposure=Exposure.HIDDEN, ag=90)
    table.gm.cancels()
    table.gm.taps(chase.get_absolute_url() + "run/", round=1)

    assert hints(table.player) == before


@pytest.mark.parametrize("pick", ["none", "obstacle"])
def test_the_other_sides_pick_changes_nothing(table, pick):
    table.give("Boss", exposure=Exposure.REVEALED)
    start_chase(table, pursues=["Vex"], flees=["Boss"], automatic="")
    before = hints(table.player)

    table.gm.answers(pick)

    assert hints(table.player) == before
    assert "win" in before["route"]


def test_a_reroll_is_worth_the_rolls_that_beat_the_quarry(table):
    """The Boss passes with one degree on 10. Vex has two on 1-9, and loses the tie on 11-15; 10 is a draw."""
    table.give("Boss", exposure=Exposure.REVEALED, ag=40)
    table.give("Vex", s=35)
    start_chase(table, pursues=["Vex"], flees=["Boss"], points=1)
    table.next_faces = [50, 10]
    table.player.answers("none")

    # The draw leaves Vex about 61% to score first, so 9% + 0.6%.
    assert hints(table.player) == {"yes": "15% · win 10%\navg 0.2 degrees", "no": "win 0%"}


@pytest.mark.parametrize(("strength", "roll"), [(30, 10), (90, 1)])
def test_a_reroll_says_nothing_of_an_unrevealed_quarry(table, strength, roll):
    table.give("Boss", s=strength)
    start_chase(table, pursues=["Vex"], flees=["Boss"], points=1)
    table.next_faces = [50, roll]
    table.player.answers("none")
    assert hints(table.player) == {"yes": "15% to pass\navg 0.2 degrees"}


def test_a_pursuer_who_has_just_picked_a_quarry_has_hints(table):
    table.give("Boss", exposure=Exposure.REVEALED)
    start_chase(table, pursues=["Bram"], flees=["Thug squad", "Boss"])
    table.other_player.answers(table.id("Boss"))
    assert hints(table.other_player)["none"].endswith("win 50%")


def test_aftermaths_have_hints_in_the_middle_of_an_attack(table):
    table.give("Vex", damage=12, critical=9, fatigue=2, fate=0, reacts="never")
    table.gm.attacks("Boss", "Vex", "34")
    table.gm.types("9")

    assert hints(table.player) == {
        "unconscious": "0% to fight on\nLater: 0 Wounds,\n2 Fatigue",
        "withdrawn": "0% to fight on\nLater: 12 Wounds,\n0 Fatigue",
        "fight_on": "80% to stay awake\nwith 0 Wounds,\navg 5 Fatigue",
    }
