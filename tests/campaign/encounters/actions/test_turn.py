"""A whole turn, through its pages."""

from django.urls import reverse

from rules.d100.character.profile import Exposure
from rules.d100.character.uses import HALF_ACTIONS
from tests.campaign.encounters.actions.test_ready_actions import address, does


def takes(who, key, *names):
    return who.taps(address(who.table, key) + "take/", actors=" ".join(map(who.table.id, names)))


def until_the_turn_of(table, name):
    for _ in range(8):
        if table.turn[1] == name:
            return
        table.gm.ends_turn()


def test_a_player_sees_what_is_left_and_spends_it_in_a_tap(table):
    until_the_turn_of(table, "Vex")
    assert "2 half actions left" in table.player.reads(table.sheet("Vex"))
    assert "half actions left" not in table.other_player.reads(table.screen)
    takes(table.player, "half-aim", "Vex")
    page = table.player.reads(table.sheet("Vex"))
    assert "1 half action left" in page and "Half move" in page and "Full move" not in page
    assert "Vex · 1 half action left" in table.gm.reads(table.screen)
    assert "+10 aim = 60" in table.player.reads(table.attack_page("Vex"))
    table.gm.undoes()
    assert (table["Vex"].conditions, table["Vex"].used(HALF_ACTIONS, 1)) == ({}, 0)


def test_nobody_moves_or_surprises_someone_elses_character(table):
    before = table.snapshot()
    takes(table.player.tries, "run", "Vex", "Boss")
    takes(table.player.tries, "surprise", "Vex")
    assert "has a form" in takes(table.gm.tries, "kick-door", "Boss").refusal
    assert "who are in play" in takes(table.gm.tries, "run").refusal
    assert table.snapshot() == before


def test_several_act_or_are_surprised_at_once(table):
    takes(table.gm, "defend", "Boss", "Thug 1")
    takes(table.gm, "surprise", "Vex", "Bram")
    assert [[*table[name].conditions] for name in ("Thug 1", "Bram")] == [["defensive_stance"], ["surprised"]]


def test_cover_is_taken_and_left(table):
    does(table.player, "Vex", "take-cover", cover=12)
    assert table["Vex"].cover == 12
    takes(table.player, "half-move", "Vex")
    assert table["Vex"].cover == 0


def test_breaking_away_draws_a_blow(table):
    does(table.player, "Vex", "break-away", foes=[table.id("Boss")])
    table.gm.types("95")
    table.player.confirms()
    assert "Boss gets a free blow at Vex" in table.player.reads(table.screen)


def test_the_surroundings_reach_the_attack_and_can_be_undone(table):
    url = reverse("firefight:surroundings", args=[table.campaign.pk, table.fight.pk])
    assert "Light" in table.gm.tries.taps(url, light="pitch", ground="firm", gravity="normal").refusal
    table.gm.taps(url, light="darkness", ground="firm", gravity="low")
    assert "darkness, low gravity" in table.player.reads(table.screen)
    assert "darkness" in table.player.reads(table.attack_page("Vex"))
    table.gm.undoes()
    assert "darkness" not in table.player.reads(table.attack_page("Vex"))


def test_a_squad_that_moves_gives_no_hidden_member_away(table):
    table.give("Thug 1", exposure=Exposure.HIDDEN)
    takes(table.gm, "run", "Thug 1", "Thug 2", "Thug 3")
    page = table.player.reads(table.screen)
    assert "Thug 2 and 1 more: Run" in page and "unseen" not in page and "Thug 1" not in page
