"""What a stat block means in the old lines."""

import pytest

from campaign.encounters.firefight.pasting import read_npc
from rules.d100.ruleset import Ruleset
from rules.d100.soak import toughness_terms
from rules.d100.testing import prepare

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
