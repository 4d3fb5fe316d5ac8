import pytest

from rules.d100.house_rules import OUR_OWN, PRESETS, Switch, all_of, imbalance
from rules.record import Refused
from tests.rules.scenes import fires, game, pc


def test_a_campaign_changes_a_number_for_itself_alone():
    assert fires(pc(bs=40), aim="half", under=game(half_aim=15)).needs == 65
    assert fires(pc(bs=40), aim="half", under=game()).needs == 60


def test_an_unknown_line_is_refused_with_the_known_ones():
    with pytest.raises(Refused, match="dh2, ow, bc, dh1, rt, dw"):
        game("dh3")


def test_the_presets_share_out_the_two_sources_rules_and_none_of_our_own():
    assert not PRESETS["printed"].switches
    assert PRESETS["malice"].switches == {"fate_aftermaths", "troops", "fear_once", "comrades"}
    assert PRESETS["mooks"].switches == PRESETS["everything"].switches - PRESETS["malice"].switches
    assert PRESETS["everything"].switches == set(Switch) - all_of(OUR_OWN)
    assert len(PRESETS["everything"].switches) == 11


def test_half_of_the_wounds_bargain_draws_a_warning():
    assert "hard to bring down" in imbalance(frozenset({Switch.STARTING_WOUNDS}))
    assert "frail" in imbalance(frozenset({Switch.NO_TOUGHNESS_SOAK}))
    assert {imbalance(preset.switches) for preset in PRESETS.values()} == {""}
