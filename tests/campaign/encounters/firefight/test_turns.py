"""Who is in a firefight, and whose turn it is."""

import re

import pytest

from rules.d100.character.uses import Use
from tests.campaign.table import BOSS, CARBINE


def turns(table, count):
    """The next few turns, as the GM steps through them."""
    return [table.gm.ends_turn() and table.turn for _ in range(count)]


def marker(person):
    return re.search(r"Round \d+ · .*? (to act|is acting)", person.reads())[0]


@pytest.fixture
def new_fight(table):
    """Just started, against two Thugs in a squad. Nobody has initiative."""
    table.gm.taps(table.screen + "end/")
    table.prepare_another("The Granary")
    table.gm.adds("Thug", count=2, grouped="on")
    table.gm.taps(table.screen + "start/")


def test_everyone_rolls_initiative_in_any_order_and_fate_buys_a_ten(table, new_fight):
    table.other_player.types("9")  # + 3
    table.player.answers("yes")  # 10 + 4
    assert "Waiting for initiative" in table.player.reads()
    table.gm.types("2")  # + 3, once for the squad

    assert re.search("14 Vex .* 12 Bram .* 5 Thug squad", table.gm.reads())
    assert (table.turn, table["Vex"].fate) == ((1, "Vex"), 1)


def test_the_gm_rolls_for_everyone_and_a_tie_goes_to_the_higher_agility(table, new_fight):
    table.give("Bram", ag=39)
    table.next_faces = [1, 6, 6]  # Vex 5, Bram 9, the Thugs 9
    table.gm.answers(roll="all")
    assert [table.turn, *turns(table, 2)] == [(1, "Bram"), (1, "Thug squad"), (1, "Vex")]
    assert table["Vex"].fate == 2


def test_the_round_starts_when_the_last_without_initiative_leaves(table, new_fight):
    table.gm.cancels()
    table.gm.taps(table.combatant("Vex") + "place/", initiative=4)
    table.gm.taps(table.combatant("Thug 1") + "place/", initiative=9)
    table.gm.taps(table.combatant("Bram") + "remove/")
    assert [table.turn, *turns(table, 2)] == [(1, "Thug squad"), (1, "Vex"), (2, "Thug squad")]


def test_turns_go_round_and_a_player_ends_only_their_own(table):
    squads_turn = f"1.{table.id('Thug squad')}"
    assert "not yours" in table.player.tries.taps(table.screen + "next/", turn=squads_turn).refusal
    table.gm.ends_turn()
    assert "Your turn" in table.player.reads(table.sheet("Vex"))
    assert "not the one being played" in table.gm.tries.taps(table.screen + "next/", turn=squads_turn).refusal

    table.player.ends_turn()
    assert turns(table, 2) == [(1, "Bram"), (2, "Thug squad")]


def test_no_pc_is_waited_for_while_someone_hidden_acts(table):
    table.gm.exposes("Boss", "hidden")
    markers = [table.gm.ends_turn() and marker(table.other_player) for _ in range(4)]
    assert markers == [
        "Round 1 · Vex to act",
        "Round 1 · The GM is acting",
        "Round 1 · Bram to act",
        "Round 2 · Thug squad to act",
    ]


def test_the_marker_rests_on_an_npc_who_is_seen_while_a_hidden_one_acts(table):
    table.gm.exposes("Boss", "hidden")
    table.gm.taps(table.combatant("Boss") + "place/", initiative=11)
    table.gm.ends_turn()
    assert (table.turn, marker(table.player)) == ((1, "Boss"), "Round 1 · Thug squad to act")


@pytest.mark.parametrize("how", ["killed", "removed", "struck off"])
def test_when_the_one_acting_goes_the_next_in_order_acts(table, how):
    turns(table, 2)
    if how == "killed":
        table.gm.adjusts("Boss", "kill")
    else:
        table.gm.taps((table.combatant if how == "removed" else table.sheet)("Boss") + "remove/")
    assert [table.turn, *turns(table, 3)] == [(1, "Bram"), (2, "Thug squad"), (2, "Vex"), (2, "Bram")]


def test_newcomers_act_this_round_only_if_their_place_is_still_to_come(table):
    table.gm.ends_turn()
    for name, face in (("Early", 10), ("Late", 1)):  # 13 and 4
        table.write_up(BOSS.but(name=name))
        table.next_faces = [face]
        table.gm.adds(name)
    assert table.turn == (1, "Vex")
    assert turns(table, 4) == [(1, "Boss"), (1, "Bram"), (1, "Late"), (2, "Early")]


def test_a_change_of_initiative_gives_nobody_a_second_turn(table):
    table.gm.ends_turn()
    table.gm.taps(table.combatant("Thug 1") + "place/", initiative=1)
    assert turns(table, 3) == [(1, "Boss"), (1, "Bram"), (2, "Vex")]


def test_copies_are_numbered_on_and_share_nothing(table):
    table.gm.adds("Thug", count=2)
    others = ["Thug", "Thug 1", "Thug 6"]
    before = [table[name] for name in others]
    table.gm.adjusts("Thug 5", "wound", 3)

    assert table["Thug 5"].wounds_left == 5
    assert [table[name] for name in others] == before
    assert "less than or equal to 50" in table.gm.tries.adds("Thug", count=51).refusal


def test_a_roll_for_an_npc_in_no_fight_leaves_their_sheet_alone(table):
    before = table.snapshot()
    table.gm.tests("Thug", "ag", "20")
    assert table.snapshot() == before


def test_a_condition_counts_down_on_its_bearers_turns(table):
    table.gm.adjusts("Vex", "afflict", 2, condition="stunned")
    table.gm.adjusts("Vex", "afflict", condition="prone")
    assert "Vex is stunned, and cannot act" in table.player.tries.attacks("Vex", "Boss", "34").refusal
    turns(table, 1)
    assert table["Vex"].conditions == {"stunned": 2, "prone": 0}
    turns(table, 1)
    assert table["Vex"].conditions == {"stunned": 1, "prone": 0}
    turns(table, 4)
    assert table["Vex"].conditions == {"prone": 0}


def test_a_turn_does_not_end_until_the_fire_is_rolled(table):
    table.gm.adjusts("Vex", "afflict", condition="on_fire")
    turns(table, 2)
    assert table.turn == (1, "Vex")
    table.player.types("7")  # Toughness still soaks a hazard: 7 − 3
    assert (table.turn, table["Vex"].damage, table["Vex"].fatigue) == ((1, "Boss"), 4, 1)


def test_the_end_of_a_fight_withdraws_its_questions_and_clears_what_belonged_to_it(table):
    table.give("Vex", cover=4, damage=3, conditions={"prone": 0, "blinded": 0})
    table.gm.attacks("Thug 1", "Bram", "34")
    shot = table.last
    table.gm.taps(table.screen + "end/", unfinished="leave", named=f"{table.last.pk}.{table.last.revision}")

    assert (table["Vex"].cover, table["Vex"].damage, table["Vex"].conditions) == (0, 3, {"blinded": 0})
    assert table.other_player.questions(shot) == []
    assert "not under way" in table.gm.tries.attacks("Thug 1", "Boss", "34").refusal
    assert "nobody joins" in table.gm.tries.adds("Thug").refusal


@pytest.mark.parametrize(("what", "carbine"), [("reload", {"ammo": 0}), ("clear_jam", {"jammed": True})])
def test_seeing_to_a_weapon_takes_the_whole_turn(table, what, carbine):
    table.give("Vex", weapons=(CARBINE.but(**carbine),))
    table.player.adjusts("Vex", what, weapon="Carbine")
    if what == "clear_jam":
        table.player.types("20")
    assert "Vex has no half action left" in table.player.reads(table.attack_page("Vex"), weapon="Bare hands")


def test_a_reload_that_does_not_fit_the_turn_is_warned_of_and_allowed(table):
    table.give("Vex", weapons=(CARBINE.but(ammo=0),), uses={"half_actions": Use(1)})
    table.player.adjusts("Vex", "reload", weapon="Carbine")
    assert "Vex has 1 half action left this turn. This takes 2." in table.player.reads()
    assert table["Vex"].weapons == (CARBINE,)


def test_only_the_gm_is_told_what_the_brackets_mean(table):
    assert "⟦brackets⟧" not in table.gm.reads(table.screen)
    table.gm.exposes("Boss", "hidden")
    assert "⟦brackets⟧" in table.gm.reads(table.screen)
    assert "⟦" not in table.player.reads(table.screen) + table.gm.reads(table.screen + "tv/")


def test_a_crowd_joins_in_one_short_line(table):
    table.gm.adds("Thug", count=12)
    assert "Joining the fight: Thug ×12." in table.player.reads()


def test_a_dead_row_says_only_that(table):
    table.gm.adjusts("Boss", "afflict", 4, condition="stunned")
    table.gm.adjusts("Boss", "kill")
    assert re.search(r"Boss dead (?!.*stunned)", table.gm.reads().partition("Log")[2].partition("Bram")[0])
