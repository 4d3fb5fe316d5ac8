"""Plain tests, and spending, refreshing and burning Fate."""

import pytest
from django.urls import reverse


def test_a_plain_test_shows_its_sum_to_its_player_and_its_result_to_all(table):
    assert "Ag 30 −20 untrained +10 difficulty = 20 20%" in table.other_player.reads(
        table.sheet("Bram") + "test/", test="dodge", difficulty=10
    )
    table.other_player.tests("Bram", "dodge", "00", difficulty=10)
    assert "Bram, Dodge: fails with 9 degrees" in table.player.reads()
    assert "untrained" not in table.player.reads()
    assert "neither a characteristic nor a skill" in table.player.tries.tests("Vex", "juggling", "5").refusal


def test_fate_re_rolls_a_test_and_the_second_roll_stands(table):
    table.player.tests("Vex", "ag", "90")
    table.player.answers("yes", "55")
    assert "fails with 2 degrees" in table.player.reads()
    assert (table["Vex"].fate, table.last.status) == (1, "done")


@pytest.mark.parametrize("fatigue", [0, 1], ids=["the only use", "one use of two"])
def test_one_tap_spends_fate_to_heal(table, fatigue):
    table.give("Vex", damage=6, fatigue=fatigue)
    table.next_faces = [4]
    table.player.taps(table.sheet("Vex") + "spend-fate/", option="heal")
    assert (table["Vex"].damage, table["Vex"].fate) == (2, 1)


def test_fate_is_never_spent_on_something_other_than_what_was_tapped(table):
    table.give("Vex", fatigue=2)
    late = table.player.tries.taps(table.sheet("Vex") + "spend-fate/", option="end_stun")
    assert "no longer" in late.refusal
    assert (table["Vex"].fatigue, table["Vex"].fate) == (2, 2)


def test_a_new_game_refreshes_fate_to_the_threshold(table):
    table.give("Vex", fate=0, damage=1)
    assert (
        "no Fate left" in table.player.tries.taps(table.sheet("Vex") + "spend-fate/", option="heal").refusal
    )
    table.gm.taps(reverse("games:begin", args=[table.campaign.pk]))
    assert (table["Vex"].fate, table["Bram"].fate) == (2, 0)


@pytest.fixture
def killing_shot(table):
    """9 + 23 − 2 is 30 wounds: 12, and 18 critical. Gives the play state from before it."""
    table.give("Boss", weapons=(table["Boss"].weapon("Carbine").but(damage="1d10+23"),))
    before = table.snapshot()
    table.gm.attacks("Boss", "Vex", "34")
    table.player.answers("none")
    table.gm.types("9")
    return before


def test_left_for_dead_is_safe_until_the_fight_ends(table, killing_shot):
    assert "Vex would die. Burn Fate?" in table.player.reads(table.sheet("Vex"))
    assert "still waiting" in table.gm.tries.confirms().refusal
    table.player.answers("unconscious")
    table.gm.confirms()
    assert (table["Vex"].fate, table["Vex"].fate_threshold) == (1, 1)
    assert "no longer there" in table.gm.tries.attacks("Thug 1", "Vex", "34").refusal
    table.gm.ends_turn()
    assert table.turn == (1, "Boss")

    table.gm.taps(table.screen + "end/")
    assert (table["Vex"].conditions, table["Vex"].wounds_left, table["Vex"].critical) == ({}, 0, 0)


def test_carried_off_misses_the_next_fight_and_returns_healed_when_the_gm_says(table, killing_shot):
    table.player.answers("withdrawn")
    table.gm.confirms()
    table.gm.taps(table.screen + "end/")
    table.prepare_another("The Granary")
    table.gm.taps(table.screen + "start/")
    table.other_player.types("5")
    assert "Vex" not in table.gm.reads()
    assert "not yours to do" in table.player.tries.adjusts("Vex", "bring_back").refusal

    table.gm.adjusts("Vex", "bring_back")
    assert (table["Vex"].conditions, table["Vex"].wounds_left, table["Vex"].fate_threshold) == ({}, 12, 1)
    table.gm.adds("Vex")
    table.player.answers("no", "1")
    table.gm.ends_turn()
    assert table.turn == (1, "Vex")


def test_fighting_on_costs_fatigue_and_undo_gives_everything_back(table, killing_shot):
    table.player.answers("fight_on", "3")
    table.gm.confirms()
    vex = table["Vex"]
    assert (vex.wounds_left, vex.fatigue, vex.fate_threshold, vex.can_act) == (0, 3, 1, True)

    table.gm.undoes()
    assert table.snapshot() == killing_shot


@pytest.mark.parametrize(("waived", "fatigue", "awake"), [("yes", 4, True), ("no", 7, False)])
def test_the_gm_may_waive_fatigue_that_would_knock_them_out(table, waived, fatigue, awake):
    table.give("Vex", fatigue=4)  # of 3 + 3
    table.player.taps(table.sheet("Vex") + "burn-fate/")
    table.player.answers("fight_on", "3")
    assert "Waiting for the GM" in table.player.reads()
    table.gm.answers(waived)
    table.player.confirms()
    assert (table["Vex"].fatigue, table["Vex"].can_act) == (fatigue, awake)


def test_a_player_may_keep_their_fate_and_die(table, killing_shot):
    table.player.answers("none")
    table.gm.confirms()
    assert (table["Vex"].dead, table["Vex"].fate_threshold) == (True, 2)


def test_with_no_threshold_there_is_nothing_to_burn(table):
    table.gm.adjusts("Bram", "wound", 40)
    assert table["Bram"].dead
    assert "nothing left to burn" in table.other_player.tries.taps(table.sheet("Bram") + "burn-fate/").refusal


def test_as_printed_there_is_one_way_to_survive(table):
    table.set(house_rules=[])
    table.gm.adjusts("Vex", "kill")
    assert "not on offer" in table.player.tries.answers("fight_on").refusal
    table.player.answers("unconscious")
    assert table["Vex"].conditions == {"left_for_dead": 0}
