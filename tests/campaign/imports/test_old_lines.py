"""What a stat block means in the old lines."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaign.encounters.firefight.combatant_forms import read_npc
from rules.d100.checks.trial import prepare
from rules.d100.harm.wounds import toughness_terms
from rules.d100.ruleset import Ruleset
from tests.campaign.archive.moving import as_version_1, files_of, pack, unpack
from tests.campaign.imports.bringing import Import, character_file
from tests.filling import OpenForm

HORROR = "Horror\nWS BS S T Ag Int Per WP Fel\n30 30 30 45 52 21 30 30 38\nWounds: 15\n"


def test_a_skill_keeps_the_characteristic_that_it_is_printed_with():
    rules = Ruleset("dh1")
    npc, _ = read_npc(rules, HORROR + "Skills: Silent Move +10, Gamble (Fel), Juggling (Ag) +20")
    assert [prepare(rules, npc, skill).sum.total for skill in ("silent move", "gamble", "juggling")] == [
        62,
        38,
        72,
    ]


@pytest.mark.parametrize(("trait", "soak"), [("Daemonic", 8), ("Daemonic (TB 12)", 12), ("Daemonic (3)", 12)])
def test_deathwatchs_daemonic_soaks_what_is_printed(trait, soak):
    rules = Ruleset("dw")
    npc, _ = read_npc(rules, f"{HORROR}Traits: {trait}")
    assert -sum(term.value for term in toughness_terms(rules, npc)) == soak


@pytest.mark.parametrize(
    ("file", "warning"),
    [
        (f"{HORROR}Traits: Daemonic (4)", "read as adding 4 to TB 4, so its rating here is 2"),
        (character_file({"name": "Horror", "daemonic": 4}), "Daemonic 4 multiplies TB by 4 here"),
    ],
)
def test_a_rating_that_could_be_meant_either_way_is_flagged_in_deathwatch(table, file, warning):
    assert warning not in Import(table.gm.client, table.campaign, file).text
    table.set(line="dw")
    assert warning in Import(table.gm.client, table.campaign, file).text


def by_migration(table, gm):
    migration = import_module("campaign.characters.migrations.0005_daemonic_still_doubles")
    migration.keep_the_soak(apps, SimpleNamespace(connection=connection))
    return table.campaign


def by_archive(table, gm):
    return unpack(as_version_1(files_of(pack(table.campaign))), gm)


@pytest.mark.parametrize("upgraded", [by_migration, by_archive])
@pytest.mark.parametrize(("line", "soaks"), [("dw", [6, 6]), ("dh2", [7, 8])])
def test_an_upgrade_keeps_a_daemons_soak_even_through_an_undo(table, gm, upgraded, line, soaks):
    """TB 3, with Daemonic 5 edited to 4. Deathwatch used to double it, whatever the rating."""
    table.set(line=line, house_rules=[])
    table.give("Boss", daemonic=5)
    OpenForm(table.gm.client, table.sheet("Boss") + "sheet/?edit=characteristics").save(
        {"unnatural-daemonic": 4}
    )

    campaign = upgraded(table, gm)

    def soak():
        boss = campaign.characters.get(name="Boss").profile
        return -sum(term.value for term in toughness_terms(Ruleset(line), boss))

    after = soak()
    table.gm.undoes(edit := campaign.actions.get())
    assert campaign.actions.get(pk=edit.pk).status == "undone"
    assert [after, soak()] == soaks
    assert ("Daemonic was 4" in campaign.characters.get(name="Boss").gm_notes) == (line == "dw")
