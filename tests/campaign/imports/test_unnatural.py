"""A stat block from one line, brought into another. Toughness 42 has a natural bonus of 4."""

import pytest

from campaign.characters.roster import arriving
from campaign.imports.readers.recognise import read
from rules.d100.character.bonuses import bonus
from rules.d100.character.profile import Characteristic


@pytest.mark.parametrize("line", ["dh1", "dh2"])
@pytest.mark.parametrize(
    ("written", "total"),
    [
        ("T 42\nTraits: Unnatural Toughness (x2)", 8),
        ("T 42\nTraits: Unnatural Toughness (×3)", 12),
        ("T 42\nTraits: Unnatural Toughness (+4)", 8),
        ("T 42 (8)", 8),
    ],
)
def test_the_printed_bonus_is_the_one_in_play(campaign, line, written, total):
    campaign.line = line
    (parsed,) = read(f"Brute (Elite)\nWS 30, BS 30, S 30, {written}\nWounds: 12".encode()).parsed_items

    assert bonus(campaign.ruleset, arriving(campaign.ruleset, parsed).character, Characteristic.T) == total


def test_a_bonus_that_no_multiplier_gives_is_rounded_with_a_warning(campaign):
    campaign.line = "dh1"
    (parsed,) = read(b"Brute (Elite)\nWS 30, BS 30, S 30, T 42 (7)\nWounds: 12").parsed_items

    assert "Toughness Bonus of 7 here, so it is 8" in arriving(campaign.ruleset, parsed).warnings[-1]
