"""The shooting wizard, from its form to the sheets."""

import pytest

from rules.d100.character.profile import Reacts
from tests.campaign.table import CARBINE, SWORD


def ammo(table, name):
    return table[name].weapon("Carbine").ammo


def test_a_burst_with_three_helpers_is_explained_hit_by_hit(table):
    helpers = ["Thug 2", "Thug 3", "Thug 4"]
    table.gm.attacks("Thug 1", "Vex", "14", mode="semi", band="short", helpers=helpers)
    assert "BS 35 +10 short range +15 helpers = 60" in table.gm.reads()  # six degrees: three hits
    table.player.answers("dodge", "40")  # a bare pass stops one
    table.player.answers("no")
    table.gm.types("1 2")
    table.gm.confirms()

    story = table.player.reads(table.sheet("Vex"))
    assert "Body: 7 damage, 5 wounds" in story  # 1 + 3 + 3 helpers − 2
    assert "Body: 8 damage, 6 wounds" in story
    assert (table["Vex"].wounds_left, ammo(table, "Thug 1"), ammo(table, "Thug 2")) == (1, 3, 6)


def test_declining_a_degree_leaves_the_harm_to_be_confirmed(table):
    table.next_faces = [35, 9]
    table.player.attacks("Vex", "Boss", mode="semi")
    assert "extra_degree" in table.player.questions()[0]["key"]

    table.player.answers("no")

    assert (table.player.questions(), table.last.status, table["Boss"].damage) == ([], "open", 0)
    table.player.confirms()
    assert table["Boss"].damage > 0


def test_a_mook_leads_no_more_helpers_than_its_fellowship_bonus(table):
    table.give("Thug 1", fel=19)
    refused = table.gm.tries.attacks("Thug 1", "Vex", "34", helpers=["Thug 2", "Thug 3"])
    assert "at most 1 helper" in refused.refusal


def test_the_form_shows_the_sum_and_its_chance_before_the_roll(table):
    boss = table.id("Boss")
    chips = {"target": boss, "aim": "half", f"metres_{boss}": 150, "modifier": -5, "reason": "smoke"}
    page = table.player.reads(table.attack_page("Vex"), **chips)
    assert "BS 40 +10 single attack +10 aim −10 long range −5 smoke = 45 45%" in page
    assert "too far" in table.player.reads(table.attack_page("Vex"), **chips | {f"metres_{boss}": 241})


def test_a_reaction_is_asked_for_once_a_round(table):
    table.gm.attacks("Thug 1", "Bram", "34")
    table.other_player.answers("dodge", "5")
    table.gm.confirms()
    table.gm.attacks("Thug 2", "Bram", "34")
    assert table.other_player.questions() == []

    table.gm.cancels()
    for _ in range(4):
        table.gm.ends_turn()
    table.gm.attacks("Thug 2", "Bram", "34")
    assert len(table.other_player.questions()) == 1


def test_a_standing_order_dodges_without_asking(table):
    table.player.taps(table.sheet("Vex") + "orders/", reacts="always")
    table.next_faces = [20]
    table.gm.attacks("Thug 1", "Vex", "34")
    assert "Vex avoids the attack" in table.player.reads()


def test_a_gun_runs_dry_and_is_reloaded(table):
    table.give("Bram", weapons=(CARBINE.but(ammo=2),))
    table.other_player.attacks("Bram", "Boss", "80", mode="semi")
    table.other_player.confirms()
    assert ammo(table, "Bram") == 0
    assert "empty: reload" in table.other_player.tries.attacks("Bram", "Boss", "34").refusal

    table.other_player.adjusts("Bram", "reload", weapon="Carbine")
    assert ammo(table, "Bram") == 6


def test_a_gun_jams_and_is_cleared(table):
    oona = table.other_player
    oona.attacks("Bram", "Boss", "96")
    oona.confirms()
    assert "Clear the jam" in oona.reads(table.sheet("Bram"))
    assert "jammed: clear it" in oona.tries.attacks("Bram", "Boss", "34").refusal
    assert "jammed: clear it" in oona.tries.adjusts("Bram", "reload", weapon="Carbine").refusal

    oona.adjusts("Bram", "clear_jam", weapon="Carbine")
    oona.types("30")
    assert table["Bram"].weapon("Carbine") == CARBINE.but(ammo=0)


def test_melee_adds_strength_and_can_be_parried(table):
    table.gm.attacks("Boss", "Bram", "54", weapon="Sword", mode="charge", ganging_up=2)
    assert "WS 30 +20 charge +10 Ganging Up = 60" in table.gm.reads()
    table.other_player.answers("parry", "90")
    table.gm.types("4")
    table.gm.confirms()
    assert table["Bram"].damage == 9  # 4 + 2 + 3


def test_a_troop_dies_at_no_wounds_and_is_no_longer_a_target(table):
    table.player.attacks("Vex", "Thug 1", "34")
    table.player.types("6")  # 6 + 3 − 1
    table.player.confirms()
    assert table["Thug 1"].dead
    assert "no longer there" in table.player.tries.attacks("Vex", "Thug 1", "34").refusal


def test_an_attack_on_someone_who_has_since_left_cannot_be_confirmed(table):
    table.player.attacks("Vex", "Boss", "34")
    table.player.types("6")
    shot = table.last
    table.gm.taps(table.combatant("Boss") + "remove/")
    assert "has left the fight" in table.player.tries.confirms(shot).refusal
    assert ammo(table, "Vex") == 6


def test_a_squad_attacks_two_targets_in_one_wizard(table):
    members = [table.id(f"Thug {number}") for number in (1, 2)]
    table.next_faces = [34, 34, 6, 4]
    table.gm.attacks("Thug squad", ["Vex", "Bram"], members=members)
    table.other_player.answers("none")
    table.player.answers("none")
    table.gm.confirms()

    assert (table["Bram"].damage, table["Vex"].damage) == (9, 5)  # 6 + 3, and 4 + 3 − 2
    assert [ammo(table, f"Thug {number}") for number in (1, 2, 3)] == [5, 5, 6]


def test_a_squad_forms_teams_behind_a_gun_that_works(table):
    table.give("Thug 1", weapons=(CARBINE.but(jammed=True), SWORD))
    page = table.gm.reads(table.attack_page("Thug squad"))
    assert "Thug 2 at Vex BS 35 +10 single attack +15 helpers = 60" in page


def test_cover_stays_with_a_combatant_and_range_with_a_pair(table):
    table.player.attacks("Vex", "Boss", "90", cover=3, band="long")
    table.player.answers("no")

    assert "−10 long range" in table.gm.reads(table.attack_page("Boss"), target=table.id("Vex"))
    table.other_player.attacks("Bram", "Boss", "34")
    assert "BS 30 +10 single attack = 40" in table.other_player.reads()
    table.other_player.types("6")
    table.other_player.confirms()
    assert table["Boss"].damage == 2  # 6 + 3 − 4 − 3


def test_the_same_attack_again_takes_two_taps_and_spends_no_more_fate(table):
    table.player.attacks("Vex", "Boss", "34", aim="half", fate_bonus="on")
    table.player.types("2")
    table.player.confirms()
    assert "Again: Carbine at Boss" in table.player.reads(table.sheet("Vex"))
    table.gm.adjusts("Boss", "cover", 2)

    table.next_faces = [54, 6]  # against 40 + 10 + 10
    table.player.taps(table.attack_page("Vex") + "repeat/", roll="on")
    table.player.confirms()
    assert (table["Boss"].damage, table["Vex"].fate) == (1 + 3, 1)


def test_the_gm_ticks_a_critical_effect_from_their_own_book(table):
    table.set(rule_changes={"own_book": True})
    table.gm.adjusts("Bram", "wound", 16)
    assert "Impact critical 2, body" in table.gm.reads()
    table.gm.answers(["prone", "fatigue_2"])
    assert (table["Bram"].critical, table["Bram"].fatigue, table["Bram"].conditions) == (2, 2, {"prone": 0})


def test_another_weapon_does_not_inherit_the_last_ones_aim(table):
    table.other_player.attacks("Bram", "Boss", "90", aim="half")
    table.other_player.confirms()

    assert "+10 aim" in table.other_player.reads(table.attack_page("Bram"), weapon="Carbine")
    assert "+10 aim" not in table.other_player.reads(table.attack_page("Bram"), weapon="Sword")


@pytest.mark.parametrize(("righteous", "wounds"), [(False, 15), (True, 13)])
def test_dice_left_to_the_site_take_fury_of_the_mook_unless_overruled(table, righteous, wounds):
    """A 4 against 45 is 5 degrees, in place of the carbine's +3 on a 10."""
    table.give("Bram", reacts=Reacts.NEVER, wounds=20)
    table.next_faces = [4, 10, 1]
    table.gm.attacks("Thug 1", "Bram")
    assert table.gm.questions() == []
    if righteous:
        table.gm.overrules("fury", 1)
    table.gm.confirms()
    assert table["Bram"].damage == wounds
