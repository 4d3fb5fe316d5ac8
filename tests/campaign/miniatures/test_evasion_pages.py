"""The demo. The player has the militia (u01) and captain (u02), and the GM the Ironclads (u03) and walker."""

import pytest

from campaign.encounters.models import Encounter
from campaign.miniatures.battles import state_of
from campaign.miniatures.evasion.state import Battlefield, charts_of
from rules.evasion.charts import Charts


@pytest.fixture
def table(table):
    table.gm.taps(f"{table.home}miniatures/evasion/demo/")
    table.fight = Encounter.objects.latest("pk")
    table.player.taps(f"{table.home}miniatures/battles/{table.fight.pk}/sides/0/")
    return table


def unit(table, key):
    return state_of(Encounter.objects.get(pk=table.fight.pk), Battlefield).places[key].fielded


def shoots(who, key, target, **orders):
    orders = {"filled": 1, "target": target, "sight": "clear", "roll": "own"} | orders
    return who.taps(f"{who.table.screen}units/{key}/shoot/", **orders)


def test_a_volley_of_two_weapons_is_played_and_undone(table):
    gm, player = table.gm, table.player
    player.taps(table.screen + "units/u01/stance/", terrain="ruins")
    plan = gm.reads(table.screen + "units/u03/shoot/")
    assert "Stand-in chart 4 +3 Evasion +1 concealed −4 BS = 4" in plan
    assert "+4 Strength −3 Evasion −3 dug in −1 ruins +2 better against cover = 3" in plan

    shoots(gm, "u03", "u01")
    assert "cannot give 9" in gm.tries.answers(count=9).refusal
    gm.answers(count=3)
    gm.types("4 4 1")
    player.types("1 2 6")  # 2+
    player.answers(count=1, watched=0)  # 3+
    assert "unfinished" in player.tries.taps(table.screen + "end-phase/", phase=1).refusal
    gm.types("6")
    gm.answers("1x1")
    player.answers("0x1")
    gm.confirms()
    assert (unit(table, "u01").left, unit(table, "u01").markers) == ((7, 0, 1), 1)
    assert "Nerve 3 1 suppression marker" in player.reads()
    assert "10 models" in player.reads(table.home + "miniatures/")

    gm.undoes()
    assert (unit(table, "u01").left, unit(table, "u01").markers) == ((8, 1, 1), 0)


def test_markers_last_from_phase_to_phase_until_their_owner_removes_them(table):
    for phase in (1, 2):
        shoots(table.player, "u01", "u04", firing1=0, roll="on")
        table.gm.answers(roll="on")
        table.player.confirms()
        table.player.taps(table.screen + "end-phase/", phase=phase)
    assert table.player.tries.taps(table.screen + "units/u04/marker/").status == 403
    table.gm.taps(table.screen + "units/u04/marker/")
    assert unit(table, "u04").markers == 1


def test_an_undone_volley_is_run_again_at_long_range_with_its_dice(table):
    shoots(table.gm, "u04", "u01")
    table.gm.types("4 5")  # 4+, and no save
    table.gm.answers("0x2")
    table.gm.confirms()
    table.gm.undoes(first := table.last)
    assert "Run again" in table.gm.reads(table.screen + "units/u04/shoot/", again=first.pk)
    shoots(table.gm, "u04", "u01", again=first.pk, far0="on")
    assert "1 hit, no save" in table.gm.reads()


def test_one_tick_from_a_page_that_is_behind_changes_nothing_else(table):
    stance = table.screen + "units/u01/stance/"
    table.gm.taps(stance, terrain="ruins", gone_to_ground="on")
    table.player.taps(stance, terrain="none", moved="on", changed="moved")
    table.player.taps(stance, terrain="none", changed="gone_to_ground")
    table.fight.refresh_from_db()
    now = table.fight.state["places"]["u01"]["fielded"]["stance"]
    assert (now["terrain"], now["moved"], now["gone_to_ground"]) == ("ruins", True, False)


def test_a_leader_with_a_unit_cannot_be_picked_out(table):
    table.player.taps(table.screen + "units/u02/stance/", terrain="none", near="u01")
    assert "Ld 8 with its leader" in table.player.reads()
    assert "cannot be picked out" in shoots(table.gm.tries, "u03", "u02").refusal


def test_only_the_gm_edits_and_resets_the_charts(table):
    page = table.home + "evasion/charts/"
    assert table.player.tries.taps(page, hit_4_3=6).status == 403
    assert "Strength 3 against defence 3" in table.gm.tries.taps(page, save_3_3=8).refusal
    table.gm.taps(page, hit_4_3=6, ruins_adds=2, fixed_values="on")
    assert "1 cell and 1 terrain. Digging in adds a fixed value" in table.player.reads(page)
    assert "Repeater: 8 shots, hitting on 6+" in table.gm.reads(table.screen + "units/u03/shoot/")
    assert "Someone else" in table.gm.tries.taps(page, hit_1_1=2, opened="0").refusal
    table.gm.taps(page, reset=1)
    table.campaign.refresh_from_db()
    assert charts_of(table.campaign) == Charts()


def test_the_report_names_the_weapon_that_breaks_an_aim(table):
    page = table.home + "evasion/report/"
    assert "Fails With 3 wounds, one failed save against Tank gun kills it" in table.player.reads(page)
    assert "Tick from 1" in table.player.reads(page, cover="woods")


def test_the_editor_refuses_too_many_models_and_unknown_weapons(table):
    def saves(**more):
        rows = {
            f"{name}-{what}": 0 for name in ("models", "weapons") for what in ("TOTAL_FORMS", "INITIAL_FORMS")
        }
        rows |= {"models-TOTAL_FORMS": 2, "models-0-name": "Peasant", "models-0-count": 200} | more
        url = table.home + "miniatures/evasion/unit/"
        return table.gm.tries.taps(url, name="Mob", role="big target", evasion=3, **rows).refusal

    assert "1 to 200, not 201" in saves(**{"models-1-name": "Priest"})
    assert "not among the unit's weapons" in saves(**{"models-0-carries": "Pike"})
    assert not saves()


def test_sight_and_range_start_as_they_were_last_time(table):
    shoots(table.gm, "u04", "u01", sight="near", far0="on")
    table.gm.answers(count=0)
    table.gm.confirms()

    plan = table.gm.reads(table.screen + "units/u04/shoot/")

    assert "Stand-in chart 4 +3 Evasion +1 concealed +1 long range −3 BS = 6" in plan


def test_casualties_by_hand_change_only_what_was_touched(table):
    page = f"{table.home}miniatures/battles/{table.fight.pk}/units/u01/"
    as_shown = {"initial-left0": 8, "initial-left1": "True", "initial-left2": "True"}

    table.gm.taps(page, **as_shown, left0=5, left1="on", left2="on")
    table.player.taps(page, **as_shown, left0=8, left2="on")  # opened before the GM saved

    assert unit(table, "u01").left == (5, 0, 1)


def test_the_side_that_is_left_wins(table):
    units = f"{table.home}miniatures/battles/{table.fight.pk}/units"
    table.gm.taps(f"{units}/u03/", left0=0, **{"initial-left0": 4, "initial-left1": "True"})
    assert "Victory" not in table.player.reads()

    table.gm.taps(f"{units}/u04/", **{"initial-left0": "True"})
    assert "Victory for The Valley." in table.player.reads()
    assert "The Orchard Wall Under way" in table.player.reads(table.home + "miniatures/")

    table.gm.taps(f"{table.home}miniatures/battles/{table.fight.pk}/end/")
    assert "The Orchard Wall is over. Victory for The Valley." in table.player.reads()
    assert "Under way" not in table.player.reads(table.home + "miniatures/")


def test_a_free_modifier_changes_what_the_dice_need(table):
    page = table.screen + "units/u04/shoot/?target=u01&reason=smoke&modifier="
    assert "4 +3 Evasion −3 BS +1 smoke = 5 33%" in table.gm.reads(page + "-1")
    assert "4 +3 Evasion −3 BS −3 smoke +1 at best 2+ = 2 83%" in table.gm.reads(page + "3")

    shoots(table.gm, "u04", "u01", modifier=-1)
    table.gm.types("4 5")

    assert "Cannon: 1 hit, no save" in table.gm.reads()  # 4 + 6 − 3
