"""Ready-made actions, through their pages. Untrained skills are at -20."""

import pytest
from django.urls import reverse

from campaign.characters.models import Character
from rules.d100.actions.catalogue import READY_ACTIONS
from rules.d100.character.profile import Exposure, Kind
from tests.campaign.table import CARBINE, person


def address(table, key=""):
    return reverse("actions:search", args=[table.campaign.pk]) + (key and f"{key}/")


def does(who, name, key, dice="", **fields):
    table = who.table
    for field in {"target", "helpers", "group", "alone"} & set(fields):
        fields[field] = [table.id(each) for each in fields[field].split(", ")]
    first = {"faces": dice} if dice else {"roll": "on"}
    return who.taps(address(table, key), actor=table.id(name), **first, **fields)


def leave_the_fight(table):
    Character.objects.filter(kind=Kind.PC).update(combatant=None)


def test_search_finds_by_any_word_and_every_action_has_a_page(table):
    found = table.player.reads(address(table), q="HINGED door")
    assert "Kick a door in" in found and "grapnel" not in found
    assert "bayonets" not in table.player.reads(address(table))
    for key, ready_action in READY_ACTIONS.items():
        assert ready_action.name in table.gm.reads(address(table, key))


def test_a_summary_gives_the_campaigns_own_numbers(table):
    table.set(rule_changes={"strong_door": 16})
    found = table.player.reads(address(table))
    assert "door of under 16 AP" in found and "An attack at -20. At 5 degrees" in found and "{" not in found
    assert "door of under 16 AP" in table.player.reads(address(table, "kick-door"))


def test_a_100_on_the_line_falls_and_can_be_undone(table):
    before = table.snapshot()
    does(table.other_player, "Bram", "grapnel-swing", "00", metres=6)
    table.other_player.types("4")
    table.other_player.confirms()
    assert table["Bram"].damage == 4 + 6 - 3
    table.gm.undoes()
    assert table.snapshot() == before


def test_any_other_failure_only_flails(table):
    does(table.other_player, "Bram", "grapnel-edge", "99")
    table.other_player.confirms()
    assert "flails" in table.player.reads(table.log) and table["Bram"].damage == 0


@pytest.mark.parametrize(
    ("door", "why"),
    [({"hinged": "on", "door_armour": 12}, "12 AP is too strong"), ({}, "Only a hinged door")],
)
def test_some_doors_cannot_be_kicked_in(table, door, why):
    assert why in does(table.player.tries, "Vex", "kick-door", "10", filled=1, **door).refusal


def test_three_helpers_add_20_to_strength(table):
    does(table.gm, "Bram", "kick-door", "50", door_armour=11, helpers="Vex, Boss, Thug 1")
    assert "Bram kicks the door in" in table.player.reads(table.log)


def test_a_blow_at_a_lock_rebounds_at_five_degrees(table):
    does(table.other_player, "Bram", "break-lock", "59", weapon="Sword")  # 30 + 10 - 20: four degrees
    table.other_player.confirms()
    assert table["Bram"].damage == 0
    does(table.other_player, "Bram", "break-lock", "60", weapon="Sword")
    table.other_player.types("4")
    table.other_player.confirms()
    assert table["Bram"].damage == 4 + 2 + 3 and "Bram, head" in table.player.reads(table.log)


def test_a_ricochet_finds_someone_hidden_without_giving_them_away(table):
    table.give("Boss", exposure=Exposure.HIDDEN)
    does(table.other_player, "Bram", "break-lock", "74")
    assert "Boss" not in table.other_player.opens(table.last.get_absolute_url()).markup
    table.gm.answers([table.id("Vex"), table.id("Boss")])
    table.gm.types("3")
    table.other_player.types("6")
    table.other_player.confirms()
    assert (table["Boss"].damage, table["Bram"].weapon("Carbine").ammo) == (6 + 3 - 4, 5)
    log = table.other_player.reads(table.log)
    assert "ricochet" in log and "Boss" not in log and "unseen" not in log


def test_a_dropped_running_weapon_adds_its_damage_and_toughness_still_counts(table):
    does(table.player, "Vex", "drop", "4", target="Boss", metres=14, kg=35, running_weapon="Sword")
    table.player.types("5")
    table.player.confirms()
    assert table["Boss"].damage == (4 + 2 + 1) + (5 + 2) - 4 - 3
    assert "armour" not in table.player.reads(table.log)


def test_only_the_gm_calls_a_light_object_dangerous(table):
    light = {"target": "Bram", "kg": 5, "dangerous": "on"}
    assert "Only the GM" in does(table.player.tries, "Vex", "drop", "9", **light).refusal
    does(table.gm, "Vex", "drop", "9", **light)
    table.gm.confirms()
    assert table["Bram"].damage == 9 - 3


@pytest.mark.parametrize(
    ("key", "fields"), [("drop", {"target": "Vex", "metres": 200}), ("fatigue", {"levels": 13})]
)
def test_what_would_kill_offers_fate(table, key, fields):
    does(table.player, "Vex", key, **fields)
    assert "Vex would die. Burn Fate?" in table.player.reads(table.sheet("Vex"))


def test_self_harm_meets_defences_in_combat_and_outside_it_the_gm_says(table):
    does(table.player, "Vex", "self-harm", weapon="Carbine")
    table.player.confirms()
    assert table["Vex"].damage == 13 - 2
    leave_the_fight(table)
    table.give("Vex", damage=0, wounds=20)
    does(table.player, "Vex", "self-harm", weapon="Carbine")
    table.gm.answers("yes")
    table.player.confirms()
    assert table["Vex"].damage == 13


def test_lifting_is_opposed_and_only_outside_combat(table):
    table.give("Vex", fate=0)
    assert "grappled" in does(table.player.tries, "Vex", "lift", "05", target="Bram").refusal
    leave_the_fight(table)
    does(table.player, "Vex", "lift", "05", target="Bram")
    table.other_player.types("25")
    assert "Vex lifts Bram" in table.player.reads(table.log)


def test_a_failed_run_carries_at_half_speed(table):
    does(table.other_player, "Bram", "carry-run", "20")
    assert "1.5 m on a half move" in table.other_player.reads(table.log)


def test_clothes_and_a_disguise_join_charm_and_do_not_stack(table):
    table.give("Bram", skills={"deceive": 0, "charm": 0})

    def charm(**chips):
        return table.other_player.reads(table.sheet("Bram") + "test/", test="Charm", **chips)

    does(table.other_player, "Bram", "clothes")
    assert "= 40" in charm() and "= 30" in charm(filled=1)
    does(table.other_player, "Bram", "disguise", "19")
    assert "= 50" in charm()
    does(table.other_player, "Bram", "disguise-off")
    assert "= 40" in charm()


def test_degrees_are_dark_heresy_2s_in_every_line(table):
    table.set(rule_changes={"degrees": "whole tens between target and roll"})
    table.give("Bram", skills={"deceive": 0})
    does(table.other_player, "Bram", "disguise", "19")
    assert table["Bram"].disguise == 20 and "as in Dark Heresy 2" in table.player.reads(table.log)


def test_the_best_npc_rolls_unless_an_elite_leads(table):
    table.give("Thug 2", per=60)
    does(table.gm, "Boss", "group-awareness", "40", group="Thug 1, Thug 2")
    assert "That pass also stands for Boss, Thug 1" in table.gm.reads(table.log)
    does(table.gm, "Boss", "group-awareness", "40", group="Thug 2", leads="on")
    assert "That failure also stands for Thug 2" in table.gm.reads(table.log)
    assert "is a Troop" in does(table.gm.tries, "Thug 1", "group-awareness", group="Boss", leads="on").refusal


def test_pcs_sneak_behind_a_leader_or_alone(table):
    table.give("Vex", fate=0, skills={"stealth": 0})
    does(table.other_player, "Bram", "group-stealth", "20", group="Vex")  # 30 - 20 + 10
    assert "That pass also stands for Vex" in table.player.reads(table.log)
    does(table.other_player, "Bram", "group-stealth", "20", alone="Vex")
    table.player.types("40")
    log = table.player.reads(table.log)
    assert "Bram, Stealth: fails" in log and "Vex, Stealth: passes" in log


def test_mutations_and_bayonets_change_the_sheet_once(table):
    does(table.player, "Vex", "serpentine-tail")
    does(table.player, "Vex", "razor-fangs")
    vex = table["Vex"]
    assert "Crawler" in vex.traits and vex.unnatural == {"ag": 3} and vex.weapon("Razor Fangs").melee
    assert "already has" in does(table.player.tries, "Vex", "razor-fangs").refusal
    assert "no weapon called a lasgun" in does(table.gm.tries, "Thug 1", "bayonets").refusal
    table.give("Thug 1", weapons=(CARBINE.but(name="Old lasgun"),))
    does(table.gm, "Thug 1", "bayonets")
    assert table["Thug 1"].weapon("Bayonet").melee


def test_players_neither_see_nor_use_those_they_may_not(table):
    table.write_up(person("Lurker", Kind.ELITE))
    table.give("Boss", exposure=Exposure.HIDDEN)
    does(table.gm, "Lurker", "razor-fangs")
    assert table["Lurker"].exposure is Exposure.SEEN
    seen = table.player.reads(address(table, "drop")) + table.player.reads(table.log)
    assert "Thug 1" in seen and not any(word in seen for word in ("Lurker", "Boss", "Fangs"))
    assert "not on offer" in does(table.player.tries, "Vex", "drop", target="Boss").refusal
    assert does(table.player.tries, "Bram", "clothes").status == 403


def test_an_undone_action_is_run_again_from_its_own_page(table):
    does(table.gm, "Vex", "drop", "9", target="Bram", metres=17)
    table.gm.confirms()
    table.gm.undoes(table.last)
    page = table.gm.opens(address(table, "drop"), again=table.last.pk)
    assert 'name="metres" value="17"' in page.markup and "needs mending" not in page.text
    assert "Pick who" in does(table.gm.tries, "Vex", "drop").refusal


def test_a_deadly_ricochet_from_someone_hidden_asks_the_player_about_fate(table):
    table.give("Boss", exposure=Exposure.HIDDEN, weapons=(CARBINE.but(damage="1d10+40"),))
    does(table.gm, "Boss", "break-lock", "84")
    assert "lock" not in table.player.reads(table.sheet("Vex"))
    table.gm.answers([table.id("Vex")])
    table.gm.types("2")
    table.gm.types("6")
    page = table.player.reads(table.sheet("Vex"))
    assert "Vex would die. Burn Fate?" in page and "Boss" not in page
