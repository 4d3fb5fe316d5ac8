"""Allies and bystanders, and fight state that stays with its fight."""

import re

from django.urls import reverse

from campaign.characters.models import Character
from campaign.encounters.models import Encounter
from campaign.play.models import Action
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import FightState, Kind, Side
from tests.campaign.encounters.actions.test_ready_actions import does
from tests.campaign.encounters.chase.chasing import start_chase
from tests.campaign.table import person


def turns(table, name, side, by=None, **fields):
    return (by or table.gm).taps(table.combatant(name) + "side/", side=side, **fields)


def offered(who, attacker, field, *, picked=False):
    page = who.opens(who.table.attack_page(attacker)).markup
    inputs = re.findall(rf'<input[^>]* name="{field}"[^>]*>', page)
    keys = [re.search(r'value="(\d+)"', each)[1] for each in inputs if " checked" in each or not picked]
    return [Character.objects.get(pk=key).name for key in keys]


def test_an_ally_is_tagged_and_attacks_the_enemy(table):
    table.write_up(person("Guide", Kind.ELITE))
    table.gm.adds("Guide", side="party")

    assert "Guide ally" in table.player.reads()
    assert offered(table.gm, "Guide", "target") == [
        "Thug 1",
        "Thug 2",
        "Thug 3",
        "Thug 4",
        "Boss",
        "Vex",
        "Bram",
    ]
    assert offered(table.gm, "Boss", "target")[:3] == ["Vex", "Bram", "Guide"]


def test_a_change_of_side_moves_the_default_target_until_it_is_undone(table):
    table.player.attacks("Vex", "Thug 1", "99")
    table.player.answers("no")

    turns(table, "Thug 1", "neutral", whole_group="on")
    assert offered(table.player, "Vex", "target", picked=True) == ["Boss"]
    assert offered(table.player, "Vex", "target")[:2] == ["Boss", "Thug 1"]

    table.gm.undoes()
    assert offered(table.player, "Vex", "target", picked=True) == ["Thug 1"]


def test_a_turncoat_leaves_the_squad_and_helps_it_no_more(table):
    turns(table, "Thug 4", "party")

    assert offered(table.gm, "Thug 1", "helpers") == ["Thug 2", "Thug 3"]
    table.gm.ends_turn()
    assert table.turn == (1, "Thug 4")


def test_only_an_npc_changes_sides_and_only_to_a_real_one(table):
    assert "always with the party" in turns(table, "Vex", "enemy", table.gm.tries).refusal
    assert turns(table, "Boss", "sideways", table.gm.tries).refusal
    assert table["Boss"].side is Side.ENEMY


def test_a_hidden_npc_changes_sides_unseen(table):
    table.gm.exposes("Boss", "hidden")
    turns(table, "Boss", "party")
    assert "Boss" not in table.player.reads(table.log)


def test_an_ally_frightens_nobody_until_it_turns(table):
    owed = Action.objects.filter(wizard="fear", status="open")
    table.write_up(person("Ogre", Kind.ELITE, fear=2))
    table.gm.adds("Ogre", side="party")
    assert owed.count() == 0
    turns(table, "Ogre", "enemy")
    assert owed.count() == 2
    table.gm.undoes(Action.objects.get(title="Changing sides"))
    assert owed.count() == 0


def test_a_forecast_counts_allies_with_the_party_and_leaves_out_the_neutral(table):
    turns(table, "Thug 1", "neutral", whole_group="on")
    turns(table, "Boss", "party")
    page = table.gm.tries.opens(reverse("forecast:show", args=[table.campaign.pk, table.fight.pk]))
    assert "No enemy is standing" in page.text


def test_a_copy_who_runs_with_the_party_comes_to_blows_as_an_ally(table):
    table.gm.taps(table.screen + "end/")
    table.write_up(person("Hound", Kind.ELITE))
    table.write_up(person("Thief", Kind.ELITE))
    chase = start_chase(table, pursues=["Vex", "Hound"], flees=["Thief"], from_fight=False)

    table.gm.taps(f"{chase.get_absolute_url()}runners/{table.id('Thief')}/stop/", how="fight")

    sides = Encounter.objects.get(kind="firefight", stage="running").combatants.values_list(
        "character__name", "side"
    )
    assert dict(sides) == {"Vex": "party", "Hound": "party", "Thief": "enemy"}


def test_a_fight_is_prepared_again_with_the_sides_that_it_began_with(table):
    table.gm.taps(table.screen + "end/")
    table.prepare_another("Parley")
    table.gm.adds("Thug 1", side="party")
    table.gm.taps(table.screen + "start/")
    turns(table, "Thug 1", "enemy")
    table.gm.taps(table.screen + "reuse/", name="Again")
    assert table["Thug 1"].side is Side.PARTY


def test_fight_state_is_never_on_a_sheet_and_stays_with_its_fight(table):
    table.gm.adjusts("Vex", "cover", 4)
    assert Character.objects.get(name="Vex").sheet.keys().isdisjoint(FightState.__struct_fields__)

    table.gm.taps(table.screen + "end/")
    assert table["Vex"].cover == 0
    assert "Cover belongs to a fight" in table.gm.tries.adjusts("Vex", "cover", 2).refusal

    table.gm.undoes()
    assert table["Vex"].cover == 4
    table.gm.taps(table.combatant("Vex") + "remove/")
    table.gm.adds("Vex")
    assert table["Vex"].cover == 0


def test_a_grapple_outside_any_encounter_can_be_broken(table):
    table.gm.taps(table.screen + "end/")
    table.give("Vex", fate=0)

    def wins(name, ready_action, other):
        does(table.gm, name, ready_action, "05", target=other)
        table.gm.types("95")
        if table.last.status == "open":
            table.gm.confirms()

    wins("Vex", "grapple", "Bram")
    assert Condition.GRAPPLED in table["Bram"].conditions
    wins("Bram", "grapple-break", "Vex")
    assert table["Vex"].conditions == table["Bram"].conditions == {}
