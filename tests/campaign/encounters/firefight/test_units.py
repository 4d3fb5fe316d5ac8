"""Comrade units on the tracker."""

from campaign.characters.models import Character
from tests.campaign.table import BOSS
from tests.filling import OpenForm


def rows(table):
    return [
        row.profile
        for row in Character.objects.filter(combatant__encounter=table.fight, removed=False).order_by("pk")
    ]


def priest_arrives(table):
    table.write_up(BOSS.but(name="Priest"))
    table.gm.adds("Priest", comrade_1=table.id("Thug"), ability_1="Holds the censer")
    return f"{table.id('Priest')}-1"


def editor(table, name):
    return OpenForm(table.gm.client, table.sheet(name) + "edit/")


def test_the_editor_changes_any_living_member(table):
    table.gm.adds("Thug", count=3, size=3)
    table.gm.adjusts("Thug 5", "wound", 11)  # one is dead, and the next has lost 3 of 8
    form = editor(table, "Thug 5")
    assert form.text.count("Comrade: ") == 1
    assert "has lost 3 already" in form.save({"comrades-0_wounds": 3}).text
    editor(table, "Thug 5").save({"comrades-0_wounds": 12, "comrades-0_name": "Gort"})
    assert (table["Thug 5"].wounds_left, table["Thug 5"].members) == (8 + 12 - 3, 2)
    assert "Gort 9/12" in table.gm.reads() and "Wounds 8 → 12" in table.gm.reads(table.log)
    assert "Gort" not in table.player.reads(table.log)


def test_a_comrade_who_is_made_a_flagellant_takes_the_hits(table):
    priest_arrives(table)
    editor(table, "Priest").save({"comrades-0_t": 45, "comrades-0_body": 6})
    (comrade,) = table["Priest"].comrades
    assert (comrade.who.t, comrade.who.armour.body, comrade.who.armour.head) == (45, 6, 1)
    assert table["Priest"].wounds_left == 15
    editor(table, "Priest").save({"comrades-0_ability": "Flagellant"})
    assert table["Priest"].wounds_left == 15 + 8


def test_twenty_troops_in_threes_are_seven_rows(table):
    table.prepare_another("The Granary")
    table.gm.adds("Thug", count=20, size=3, grouped="on")
    assert [who.members for who in rows(table)] == [3, 3, 3, 3, 3, 3, 2]


def test_reinforcements_arrive_formed_and_players_see_a_count_and_a_word(table):
    table.gm.adds("Thug", count=3, size=3)
    assert "+10, +2 damage" in table.gm.reads()
    before = table.snapshot()
    table.gm.adjusts("Thug 5", "wound", 11)
    assert "+5, +1 damage Thug 5 8/8 Thug 5/8 Thug dead" in table.gm.reads()
    seen = table.player.reads()
    assert "Thug 5 2 strong hurt" in seen
    assert not any(secret in seen for secret in ("+5", "5/8", "13"))
    table.gm.undoes()
    assert table.snapshot() == before


def test_units_form_from_those_in_a_prepared_fight(table):
    table.prepare_another("The Granary")
    table.gm.adds("Thug", count=7, grouped="on")
    before, loader = table.snapshot(), table.id("Thug 2")
    table.gm.taps(table.combatant("Thug 1") + "unite/", comrades=[loader], **{f"ability_{loader}": "Loader"})
    table.gm.taps(table.combatant("Thug 3") + "unite/", size=3)
    assert [who.members for who in rows(table)] == [2, 3, 2]
    assert "Thug 2 Loader 8/8" in table.gm.reads()
    table.gm.undoes()
    table.gm.undoes()
    assert table.snapshot() == before


def test_no_unit_forms_in_combat_or_with_the_rule_off(table):
    assert "unite/" not in table.gm.opens(table.combatant("Thug 1")).markup
    assert "combat has begun" in table.gm.tries.taps(table.combatant("Thug 1") + "unite/", size=2).refusal
    table.set(house_rules=[])
    assert "units of" not in table.gm.reads(table.screen + "add/")
    assert "is off" in table.gm.tries.adds("Thug", count=3, size=3).refusal


def test_an_unpooled_comrade_is_shot_on_their_own(table):
    thug = priest_arrives(table)
    assert "Thug (Priest)" in table.player.reads(table.attack_page("Vex"))
    assert "censer" not in table.player.reads()
    table.player.taps(table.attack_page("Vex"), filled=1, target=thug, weapon="Carbine", faces="44")
    table.player.types("3")  # + 3, less armour 1
    table.player.confirms()
    assert (table["Priest"].wounds_left, table["Priest"].comrades[0].who.wounds_left) == (15, 3)
    table.gm.taps(table.combatant("Priest") + "comrade/", comrade=0, what="wound", amount=3)
    assert table["Priest"].members == 1


def test_comrades_part_from_a_leader_only_by_outliving_them(table):
    priest_arrives(table)
    assert "never split" in table.gm.tries.taps(table.combatant("Priest") + "fight-on/").refusal
    table.gm.adjusts("Priest", "kill")
    table.gm.taps(table.combatant("Priest") + "fight-on/")
    assert (table["Thug (Priest)"].wounds_left, table["Priest"].members) == (8, 0)


def test_a_shot_that_kills_the_leader_gives_the_comrade_a_turn_of_their_own(table):
    priest_arrives(table)
    table.give("Priest", damage=15, critical=9)
    table.player.attacks("Vex", "Priest", "44")
    table.player.types("9")
    table.player.confirms()
    assert table["Priest"].dead
    assert table.gm.opens(table.attack_page("Thug (Priest)")).status == 200
