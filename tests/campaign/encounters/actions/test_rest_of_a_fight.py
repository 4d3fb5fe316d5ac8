"""Grapples, remedies, rest, falls and Insanity, through their pages. Untrained skills are at -20."""

from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string

from campaign.encounters.actions.cast import remedies_of
from campaign.tables.models import Table
from rules.d100.character.conditions import BY_HAND, Condition
from rules.d100.character.profile import Exposure
from rules.d100.character.uses import Use, short_keys
from tests.campaign.encounters.actions.test_ready_actions import address, does
from tests.campaign.table import SWORD

GRAPPLED = {Condition.GRAPPLED: 0}


def wrestle(table, key, mine, theirs):
    does(table.other_player, "Bram", key, mine, target="Boss")
    table.gm.types(theirs)
    return [Condition.GRAPPLED in table["Boss"].conditions for name in ("Bram", "Boss")]


def test_a_grapple_is_started_kept_and_broken(table):
    assert wrestle(table, "grapple", "25", "05") == [False, False]
    assert wrestle(table, "grapple", "25", "55") == [True, True]
    assert wrestle(table, "grapple-keep", "80", "90") == [True, True]
    assert wrestle(table, "grapple-break", "80", "90") == [True, True]
    assert wrestle(table, "grapple-break", "05", "25") == [False, False]
    table.gm.undoes()
    assert wrestle(table, "grapple-keep", "80", "25") == [False, False]


def test_a_grapple_knows_who_holds_whom_and_each_hold_is_broken_by_itself(table):
    wrestle(table, "grapple", "25", "55")
    does(table.gm, "Thug 1", "grapple", "05", target="Bram")
    table.other_player.types("95")
    assert (table["Bram"].holds, table["Bram"].held_by) == ((table.id("Boss"),), (table.id("Thug 1"),))
    tries = table.other_player.tries
    assert "not grappling Vex" in does(tries, "Bram", "grapple-break", "05", target="Vex").refusal
    assert "Thug 1 who holds Bram" in does(tries, "Bram", "grapple-keep", "05", target="Thug 1").refusal

    does(table.other_player, "Bram", "grapple-break", "05")
    table.gm.types("95")
    grappled = [Condition.GRAPPLED in table[name].conditions for name in ("Bram", "Boss", "Thug 1")]
    assert (grappled, table["Bram"].held_by) == ([True, True, False], ())
    table.gm.adjusts("Bram", "relieve", condition="grappled")
    assert table["Bram"].holds == ()


def test_breaking_free_finds_the_holder_and_the_stunned_do_not_resist(table):
    table.give("Bram", conditions=GRAPPLED)
    table.give("Boss", conditions=GRAPPLED | {Condition.STUNNED: 1})
    does(table.other_player, "Bram", "grapple-break")
    assert table["Bram"].conditions == {} and table.thrown == []


@pytest.mark.parametrize(
    ("condition", "key", "needs"),
    [
        ("blood_loss", "stanch", 10),
        ("on_fire", "put-out", 10),
        ("snared", "unsnare", 30),
        ("pinned", "unpin", 50),
    ],
)
def test_a_condition_offers_its_remedy_and_a_pass_ends_it(table, condition, key, needs):
    table.set(rule_changes={"pinning_recovery": -10})
    assert "does not have that condition" in does(table.other_player.tries, "Bram", key).refusal
    table.give("Bram", conditions={Condition(condition): 0}, intelligence=40)
    assert [ready_action.key for ready_action in remedies_of(table["Bram"])["remedies"]] == [key]
    does(table.other_player, "Bram", key, str(needs + 1))
    assert condition in table["Bram"].conditions
    does(table.other_player, "Bram", key, str(needs))
    assert table["Bram"].conditions == {}


def test_remedies_link_to_their_actions(table):
    who = table["Bram"].suffering(Condition.PINNED)
    request = SimpleNamespace(member=SimpleNamespace(campaign_id=table.campaign.pk))
    panel = render_to_string("actions/remedies.html", remedies_of(who) | {"who": who, "request": request})
    assert f"{address(table, 'unpin')}?actor={who.id}" in panel and "only one half action" in panel


def test_a_friend_stanches_someone_who_cannot_act(table):
    table.give("Vex", conditions={Condition.BLOOD_LOSS: 0, Condition.UNCONSCIOUS: 0})
    assert remedies_of(table["Vex"])["remedies"] == []
    does(table.other_player, "Bram", "stanch", "01")
    assert list(table["Vex"].conditions) == [Condition.UNCONSCIOUS]


def test_standing_up_after_an_attack_is_warned_of_and_allowed(table):
    table.give("Bram", conditions={Condition.PRONE: 0, Condition.PINNED: 0}, uses={"half_actions": Use(1)})
    page = table.other_player.reads(address(table, "stand"))
    assert "Bram is Pinned, and has no half action left this turn. This takes 1." in page
    does(table.other_player, "Bram", "stand")
    assert list(table["Bram"].conditions) == [Condition.PINNED]
    assert short_keys(table["Bram"].uses)["halves_used"] == 2


def test_first_aid_takes_the_whole_turn_even_if_it_fails(table):
    table.give("Bram", damage=3)
    does(table.other_player, "Bram", "first-aid", "90")
    table.other_player.confirms()
    assert "Bram has no half action left" in table.other_player.reads(table.attack_page("Bram"))


@pytest.mark.parametrize(("line", "healed"), [("dh2", 4 + 2), ("ow", 4 + 1), ("rt", 4 + 0)])
def test_first_aid_heals_the_bonus_and_the_lines_own_degrees(table, line, healed):
    table.set(line=line)
    table.give("Bram", intelligence=45, skills={"medicae": 0})
    table.give("Vex", damage=6)
    does(table.other_player, "Bram", "first-aid", "39")
    table.other_player.confirms()
    assert table["Vex"].damage == 6 - healed


def test_a_medic_who_treats_themselves_keeps_both_the_healing_and_the_cost(table):
    table.give("Vex", damage=6, fate=1)
    does(table.player, "Vex", "first-aid", "20", fate_bonus="on")
    table.player.confirms()
    assert (table["Vex"].damage, table["Vex"].fate) == (6 - 3 - 1, 0)


def test_the_hidden_are_not_offered_as_patients(table):
    table.give("Boss", damage=3, exposure=Exposure.HIDDEN)
    assert "Boss" not in table.player.reads(address(table, "first-aid"))


def test_the_gm_rests_one_or_the_whole_party(table):
    for name in ("Vex", "Bram", "Boss"):
        table.give(name, damage=6, fatigue=3)
    assert does(table.player.tries, "Vex", "rest", healed=5).status == 403
    does(table.gm, "Vex", "rest", healed=1)
    does(table.gm, "Vex", "rest", healed=2, rested=2, whole_party="on")
    found = [(table[name].damage, table[name].fatigue) for name in ("Vex", "Bram", "Boss")]
    assert found == [(3, 1), (4, 1), (6, 3)]


def test_a_days_rest_heals_and_allows_first_aid_again(table):
    table.give("Vex", damage=5)
    does(table.other_player, "Bram", "first-aid", "90")
    table.other_player.confirms()
    assert "once in 24 hours" in does(table.other_player.tries, "Bram", "first-aid").refusal
    does(table.gm, "Vex", "rest", days=1, in_bed="on")
    assert (table["Vex"].damage, table["Vex"].conditions) == (5 - 3, {})


@pytest.mark.parametrize("surprised", ["Vex", "Bram"])
def test_the_surprised_have_no_turn_until_the_next_round(table, surprised):
    table.gm.adjusts(surprised, "afflict", condition="surprised")
    turns = []
    while table.turn[0] < 3:
        assert ("surprised" in table[surprised].conditions) == (table.turn[0] == 1)
        turns.append(table.turn)
        table.gm.ends_turn()
    assert [number for number, name in turns if name == surprised] == [2]


@pytest.mark.parametrize("ending", ["surprise", "death", "removal"])
def test_surprise_ends_with_a_round_that_nobody_ended(table, ending):
    for name in ("Thug 1", "Thug 2", "Thug 3", "Thug 4", "Vex", "Bram"):
        table.gm.adjusts(name, "afflict", condition="surprised")
    assert table.turn == (1, "Boss")
    before = table.snapshot()
    if ending == "removal":
        table.gm.taps(table.combatant("Boss") + "remove/")
    else:
        table.gm.adjusts("Boss", "kill" if ending == "death" else "afflict", condition="surprised")
    assert table.turn == (2, "Thug squad")
    assert not any(table[name].conditions for name in ("Thug 1", "Vex", "Bram"))
    table.gm.undoes()
    assert table.snapshot() == before


def test_an_all_out_attacker_is_off_guard_until_their_turn_comes_round(table):
    table.give("Boss", weapons=(SWORD,))
    table.gm.ends_turn()
    table.gm.ends_turn()
    table.gm.attacks("Boss", "Vex", "99", weapon="Sword", mode="all_out")
    table.gm.confirms()
    while table.turn != (2, "Boss"):
        assert "off_guard" in table["Boss"].conditions
        table.gm.ends_turn()
    assert table["Boss"].conditions == {}


def test_the_attack_form_shows_the_roll_that_really_comes_first(table):
    table.give("Boss", conditions={Condition.BOUND: 0})
    form = {"url": table.attack_page("Vex"), "target": table.id("Boss")}
    assert "helpless target needs no attack test" in table.player.reads(**form, weapon="Sword")
    table.give("Vex", conditions={Condition.ON_FIRE: 0})
    assert "Willpower, to act while on fire" in table.player.reads(**form, weapon="Carbine")


def test_a_fall_ignores_armour(table):
    does(table.player, "Vex", "fall", "7", metres=4)
    table.player.confirms()
    assert table["Vex"].damage == 7 + 4 - 3


def test_insanity_is_rolled_and_then_the_gms_table(table):
    assert "Then roll" not in table.player.reads(address(table, "insanity"))
    Table.objects.create(campaign=table.campaign, name="insanity", dice="1d10", rows="1-5 Tics\n6-10 Voices")
    does(table.player, "Vex", "insanity", "4", points="1d10+2", on_table="on")
    table.player.types("6")
    table.player.confirms()
    assert table["Vex"].insanity == 6 and "Voices" in table.player.reads(table.log)


def test_corruption_stops_at_100_and_must_be_readable(table):
    table.give("Vex", corruption=98)
    assert "Give a number, or dice" in does(table.player.tries, "Vex", "corruption", points="lots").refusal
    does(table.player, "Vex", "corruption", points="5")
    table.player.confirms()
    assert table["Vex"].corruption == 100


def test_a_grapple_offers_foes_before_friends(table):
    offered = table.other_player.reads(address(table, "grapple")).split("Done to")[1]
    assert offered.index("Boss") < offered.index("Vex")


def test_a_sheet_and_its_tools_open_under_any_condition(table):
    well = table["Vex"].conditions
    for condition in BY_HAND:
        table.give("Vex", conditions=well)
        table.gm.adjusts("Vex", "afflict", condition=condition.value)
        assert condition in table["Vex"].conditions
        assert condition.label in table.player.reads(table.sheet("Vex"))
        assert condition.label in table.gm.reads(table.combatant("Vex"))
