"""Talents that depend on what a test is for, and those that a fight sets off. Every characteristic is 30."""

from tests.campaign.encounters.test_asking import appear, ask, titles


def test_a_player_ticks_what_their_own_talents_depend_on(table):
    table.give("Vex", talents=("Peer (Navy)", "Resistance (Cold)"), fate=0)
    form = table.player.reads(table.sheet("Vex") + "test/", test="fel")
    assert "Dealing with Navy" in form and "Against cold" not in form
    table.player.tests("Vex", "fel", "40", purposes=["navy"])
    assert "Vex, Fellowship: passes" in table.gm.reads()


def test_the_gm_says_what_an_asked_test_is_against(table):
    table.give("Vex", talents=("Resistance (Cold)",), t=30, fate=0)
    ask(table, "t", who=["Vex"], purposes=["cold"])
    table.player.types("40")
    assert "Vex, Toughness: passes" in table.gm.reads()


def test_the_fearless_are_not_asked_for_a_fear_test(table):
    table.give("Vex", talents=("Fearless",))
    appear(table, "Imp", 2)
    assert titles() == ["Bram faces Imp: Fear 2"]


def test_fatigue_that_was_put_off_comes_when_the_fight_ends(table):
    table.give("Vex", talents=("Never Die",), fate=1)
    table.gm.adjusts("Vex", "tire", 2)
    table.player.answers("yes")
    assert (table["Vex"].fatigue, table["Vex"].fate) == (0, 0)
    table.gm.taps(table.screen + "end/")
    assert table["Vex"].fatigue == 2
