"""Copies of an NPC share nothing, and nor do copies of a fight."""

from django.urls import reverse

from campaign.characters.models import Character
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.models import Encounter
from tests.campaign.table import BOSS, THUG
from tests.filling import OpenForm


def five_thugs(table):
    table.prepare_another("The Granary")
    table.gm.adds("Thug", count=5, grouped="on")


def renames(table, old, new):
    editor = reverse("characters:edit", args=[table.campaign.pk, table.id(old)])
    assert OpenForm(table.gm.client, editor).save({"who-name": new}).saved


def reuses(table):
    table.gm.taps(table.screen + "reuse/", name="Again")
    table.fight = Encounter.objects.get(name="Again", stage="prepared")


def line_up(table):
    """Each place in the order, with the sheets of its NPCs."""
    slots = Fight(Encounter.objects.get(pk=table.fight.pk)).slots.values()
    return {
        slot.name: [who.but(id="") for who in slot.members] for slot in slots if not slot.members[0].is_pc
    }


def test_wounding_one_of_five_copies_leaves_the_other_four_and_the_bestiary(table):
    five_thugs(table)
    table.gm.adjusts("Thug 3", "wound", 5)
    assert [who.wounds_left for who in line_up(table)["Thug squad"]] == [8, 8, 3, 8, 8]
    assert table["Thug"].but(id="") == THUG


def test_renaming_one_of_five_copies_leaves_the_other_four_and_the_bestiary(table):
    five_thugs(table)
    renames(table, "Thug 3", "Scarface")
    names = [who.name for who in line_up(table)["Thug squad"]]
    assert names == ["Thug 1", "Thug 2", "Scarface", "Thug 4", "Thug 5"]
    assert table["Thug"].but(id="") == THUG


def test_an_ended_fight_is_reused_as_it_began(table):
    table.gm.taps(table.screen + "end/")
    five_thugs(table)
    table.gm.taps(table.combatant("Thug 1") + "unite/", comrades=[table.id("Thug 2")])
    table.write_up(BOSS.but(name="Priest"))
    table.gm.adds("Priest", comrade_1=table.id("Thug"), hidden="on")
    before = line_up(table)
    table.gm.taps(table.screen + "start/")
    table.gm.answers(roll="on")
    table.gm.exposes("Priest", "revealed")
    table.gm.adjusts("Thug 1", "wound", 11)
    table.gm.taps(table.combatant("Thug 4") + "remove/")
    renames(table, "Thug 5", "Scarface")
    table.gm.taps(table.screen + "end/")
    ended = list(Character.objects.filter(combatant__encounter=table.fight).values())
    source = table.fight

    reuses(table)
    assert line_up(table) == before
    assert [who.members for who in before["Thug squad"]] == [2, 1, 1, 1]
    assert table["Priest"].hidden
    assert list(Character.objects.filter(combatant__encounter=source).values()) == ended
    assert "Again" not in table.player.reads(table.log)


def test_a_running_fight_is_reused_with_its_rounds_and_reinforcements_but_no_pcs(table):
    table.gm.attacks("Boss", "Bram", "90")
    table.gm.confirms()
    assert table["Boss"].weapon("Carbine").ammo == 5
    table.gm.adds("Thug")
    reuses(table)
    assert table["Boss"].weapon("Carbine").ammo == 6
    assert set(line_up(table)) == {"Thug squad", "Boss", "Thug 5"}
    assert table.fight.combatants.count() == 6
    table.gm.undoes()
    assert not Encounter.objects.filter(name="Again", removed=False).exists()


def test_a_comrade_who_fought_on_alone_is_back_in_the_unit(table):
    table.write_up(BOSS.but(name="Priest"))
    table.gm.adds("Priest", comrade_1=table.id("Thug"))
    table.give("Priest", conditions={"dead": 0})
    table.gm.taps(table.combatant("Priest") + "fight-on/")
    reuses(table)
    assert set(line_up(table)) == {"Thug squad", "Boss", "Priest"}
    assert table["Priest"].members == 2


def test_a_prepared_fight_is_reused_unhurt(table):
    five_thugs(table)
    before = line_up(table)
    table.gm.adjusts("Thug 3", "wound", 5)
    reuses(table)
    assert line_up(table) == before
