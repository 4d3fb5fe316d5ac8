"""The steps of a wizard, whichever wizard it is."""

import pytest

from campaign.encounters.models import Encounter
from campaign.play.models import Action
from rules.d100.character.uses import Use, short_keys


def thug_hits_vex(table):
    """34 against 35 + 10. Vex is asked to Dodge."""
    table.gm.attacks("Thug 1", "Vex", "34")


def vex_hits_boss(table):
    """6 + 3 − 4 armour is 5 wounds, waiting to be confirmed."""
    table.player.attacks("Vex", "Boss", "34")
    table.player.types("6")
    return table.last


def test_the_target_is_asked_while_the_rest_wait_and_nothing_changes_until_it_is_confirmed(table):
    before = table.snapshot()
    thug_hits_vex(table)
    assert "Dodge 40%" in table.player.reads(table.sheet("Vex"))
    assert "Waiting for Vex" in table.other_player.reads()
    assert table.other_player.questions() == []

    table.player.answers("none")
    table.gm.types("6")
    assert table.snapshot() == before

    table.gm.confirms()
    assert table["Vex"].wounds_left == 5  # 12 − (6 + 3 − 2)
    assert "typed" in table.gm.reads(table.log)


def test_a_die_that_cannot_show_that_face_is_refused_wherever_it_is_typed(table):
    assert "A d100 cannot show 101" in table.gm.tries.attacks("Thug 1", "Vex", "101").refusal
    assert not Action.objects.exists()

    thug_hits_vex(table)
    before = table.snapshot_with_log()
    assert "A d100 cannot show 0" in table.player.tries.answers("dodge", "0").refusal
    assert "not on offer" in table.player.tries.answers("parry").refusal
    assert table.snapshot_with_log() == before

    table.player.answers("none")
    for typed, why in [("11", "cannot show 11"), ("3 4", "give one number"), ("six", "whole numbers")]:
        assert why in table.gm.tries.types(typed).refusal


def test_the_first_of_two_answers_stands(table):
    thug_hits_vex(table)
    (dodge,) = table.player.questions()
    table.gm.answers("none")
    before = table.snapshot_with_log()

    assert "already answered, by Greta" in table.player.tries.answers("dodge", "1", question=dodge).refusal
    assert table.snapshot_with_log() == before


def test_an_answer_to_an_older_question_in_the_same_place_is_refused(table):
    table.gm.attacks("Thug 1", "Bram", "34")
    table.other_player.answers("none")
    (one_die,) = table.gm.questions()
    table.gm.overrules("hits", 2)

    assert "no longer being asked" in table.gm.tries.answers(question=one_die, roll="on").refusal
    assert table.thrown == []


def test_nobody_answers_confirms_or_acts_for_someone_else(table):
    thug_hits_vex(table)
    (dodge,) = table.player.questions()
    before, oona = table.snapshot_with_log(), table.other_player.tries

    assert "for someone else" in oona.answers("none", question=dodge).refusal
    assert "nothing left for you to roll" in oona.answers(question=dodge, roll="all").refusal
    assert "not your character" in oona.attacks("Vex", "Boss", "34").refusal
    assert "not yours to do" in oona.adjusts("Bram", "bring_back").refusal
    assert table.snapshot_with_log() == before

    table.player.answers("none")
    table.gm.types("6")
    assert "not yours to confirm" in table.player.tries.confirms().refusal


def test_the_tap_that_starts_an_action_cannot_answer_the_gms_question(table):
    table.set(rule_changes={"own_book": True})
    response = table.player.tries.adjusts("Vex", "wound", 20, option="prone")
    assert "for someone else" in response.refusal
    assert table["Vex"].damage == 0


def test_double_taps_do_nothing_twice(table):
    for _ in range(2):
        table.gm.adjusts("Boss", "wound", 3, at=7)
        table.player.attacks("Vex", "Boss", "34", at=7)
    assert Action.objects.count() == 2

    table.player.types("6")
    table.player.confirms()
    assert "already settled" in table.player.tries.confirms().refusal
    assert table["Boss"].damage == 3 + 5


def test_the_same_tap_from_a_later_page_is_meant(table):
    table.gm.adjusts("Boss", "wound", 3, at=7)
    table.gm.adjusts("Boss", "wound", 3, at=8)
    assert table["Boss"].damage == 6


def test_a_confirm_from_a_page_that_is_behind_is_refused(table):
    shot = vex_hits_boss(table)
    table.gm.overrules("wounds", 1)
    late = table.player.tries.taps(shot.get_absolute_url() + "confirm/", revision=shot.revision)
    assert "changed just as you tapped" in late.refusal
    assert table["Boss"].damage == 0


def test_a_player_takes_back_a_choice_but_only_the_gm_a_roll(table):
    thug_hits_vex(table)
    table.player.answers("none")
    table.player.goes_back()
    table.player.answers("dodge", "90")
    assert "takes the GM" in table.player.tries.goes_back().refusal

    table.gm.goes_back()
    table.player.types("20")
    assert "Vex avoids the attack" in table.player.reads()


def test_a_player_cancels_only_before_dice_are_thrown(table):
    table.player.taps(table.sheet("Vex") + "burn-fate/")
    table.player.cancels()
    assert table.last.status == "withdrawn"

    table.player.attacks("Vex", "Boss", "90")
    assert "only the GM" in table.player.tries.cancels().refusal
    assert "only the GM" in table.player.tries.attacks("Vex", "Boss", "1", again=table.last.pk).refusal


def test_a_player_cannot_cancel_the_death_that_the_gm_deals_them(table):
    table.gm.adjusts("Vex", "wound", 30)
    assert "only the GM" in table.player.tries.cancels().refusal
    assert "Vex would die" in table.player.reads()


def test_the_gm_turns_a_miss_into_a_hit_and_sets_its_wounds(table):
    table.gm.attacks("Boss", "Thug 1", "84")
    table.gm.overrules("attack.result", 1)
    table.gm.types("6")
    assert "from 0 to 999" in table.gm.tries.overrules("wounds", 1000).refusal
    table.gm.overrules("wounds", 2)
    table.gm.confirms()

    assert table["Thug 1"].damage == 2
    assert "2 wounds by the ruling of the GM" in table.gm.reads()


def test_a_campaign_can_keep_confirming_for_the_gm(table):
    table.set(gm_confirms=True)
    vex_hits_boss(table)
    assert "Waiting for the GM to confirm" in table.player.reads()
    assert "not yours to confirm" in table.player.tries.confirms().refusal
    table.gm.confirms()
    assert table["Boss"].damage == 5

    table.player.attacks("Vex", "Boss", "90")
    table.player.answers("no")  # letting a miss stand would otherwise confirm it too
    assert table.last.status == "open"


def test_an_outcome_that_has_changed_is_shown_before_it_is_applied(table):
    table.gm.adjusts("Boss", "wound", 4)
    shot = vex_hits_boss(table)
    table.gm.adjusts("Boss", "heal", 4)

    assert "Things changed after this began" in table.player.confirms(shot).text
    assert table["Boss"].damage == 0
    table.player.confirms(shot)
    assert table["Boss"].damage == 5


def test_two_players_shoot_the_same_target_at_once_and_both_hits_count(table):
    first = vex_hits_boss(table)
    table.other_player.attacks("Bram", "Boss", "34")
    table.other_player.types("4")
    table.other_player.confirms()

    table.player.confirms(first)
    table.player.confirms(first)
    assert table["Boss"].damage == 5 + 3


def ask_everyone(table):
    asked = [table.id("Vex"), table.id("Bram")]
    table.gm.taps(f"{table.home}ask/", characters=asked, test="ag", difficulty=0)
    return table.last


def test_fate_spent_in_an_open_action_cannot_be_spent_again(table):
    ask = ask_everyone(table)
    table.player.types("90")
    table.player.answers("yes", "20")  # the re-roll passes; Bram has yet to roll

    table.player.tests("Vex", "ag", "90", fate_bonus="on")
    assert table.last.status == "done"  # with nothing left, no re-roll is offered
    assert "Spend Fate" not in table.player.reads(table.sheet("Vex") + "test/", test="ag")
    assert "Fate 0 of 2" in table.player.opens(table.sheet("Vex")).markup
    assert "no Fate left" in table.player.tries.tests("Vex", "ag", "90", fate_bonus="on").refusal

    table.other_player.types("90", action=ask)
    assert table["Vex"].fate == 0
    assert "Passed: Vex" in table.gm.reads(ask.get_absolute_url())


def test_the_last_point_is_no_longer_offered_elsewhere_and_comes_back_on_cancelling(table):
    table.give("Vex", fate=1)
    ask = ask_everyone(table)
    table.player.types("90")
    assert "Re-roll" in table.player.reads(ask.get_absolute_url())

    table.player.attacks("Vex", "Boss", "34", fate_bonus="on")
    assert table.player.questions(ask) == []

    table.gm.cancels()
    table.other_player.types("90", action=ask)
    table.player.answers("yes", "20", action=ask)
    assert table["Vex"].fate == 0
    assert "Passed: Vex" in table.gm.reads(ask.get_absolute_url())


def test_a_reroll_stands_though_the_point_is_struck_off_before_the_others_answer(table):
    ask = ask_everyone(table)
    table.player.types("90")
    table.player.answers("yes", "20")
    table.give("Vex", fate=0)
    table.other_player.types("90")
    assert "Passed: Vex" in table.gm.reads(ask.get_absolute_url())
    assert table["Vex"].fate == 0


def test_one_dodge_answers_only_one_of_two_open_attacks(table):
    thug_hits_vex(table)
    first = table.last
    table.gm.attacks("Boss", "Vex", "34")
    second = table.last
    table.player.answers("dodge", "20", action=first)
    assert table.player.questions(second) == []

    table.gm.types("6", action=second)
    table.gm.confirms(second)
    assert (
        short_keys(table["Vex"].uses)["reacted_in"] == 0
    )  # the Dodge is the first attack's, to be undone with it
    table.gm.confirms(first)
    assert (table["Vex"].damage, short_keys(table["Vex"].uses)["reacted_in"]) == (7, 1)  # 6 + 3 − 2


def begin_round_two(table):
    Encounter.objects.update(state=table._fight().encounter.state | {"turn": {"round": 2}})


def test_an_attack_confirmed_a_round_late_spends_nothing_of_the_new_round(table):
    thug_hits_vex(table)
    table.player.answers("dodge", "20")
    begin_round_two(table)
    table.gm.confirms()

    assert "already attacked" not in table.gm.reads(table.attack_page("Thug 1"))
    thug_hits_vex(table)
    assert "Dodge 40%" in table.player.reads()


def test_an_attack_confirmed_a_round_late_gives_back_nothing_of_the_new_round(table):
    thug_hits_vex(table)
    late = table.last
    table.player.answers("dodge", "20")
    begin_round_two(table)
    table.gm.attacks("Thug 1", "Vex", "34", modifier=1)
    table.player.answers("dodge", "20")
    table.gm.confirms()

    table.gm.confirms(late)
    vex, thug = table["Vex"], table["Thug 1"]
    assert (
        vex.damage,
        short_keys(vex.uses)["reacted_in"],
        short_keys(thug.uses)["attacked_in"],
        short_keys(thug.uses)["acted_in"],
    ) == (0, 2, 2, 2)
    assert "Vex avoids" in table.gm.reads(late.get_absolute_url())


def test_a_late_attack_finds_its_own_rounds_dodge_spent(table):
    table.give("Vex", uses={"reaction": Use(1)})
    thug_hits_vex(table)
    begin_round_two(table)
    table.give("Vex", uses={"reaction": Use(2)})
    table.gm.types("6")
    table.gm.confirms()
    assert (table["Vex"].damage, short_keys(table["Vex"].uses)["reacted_in"]) == (7, 2)


def test_the_last_answer_does_not_apply_what_nobody_has_seen(table):
    table.give("Vex", fate=0)
    ask_everyone(table)
    table.other_player.types("35")
    table.give("Bram", ag=45)
    table.player.types("20")

    assert table.last.status == "open"
    assert "Bram, Agility: passes" in (page := table.other_player.reads())
    assert "Things changed after this began" in page
    table.gm.confirms()
    assert table.last.status == "done"


def test_a_choice_to_take_one_hit_is_no_answer_to_three(table):
    thug_hits_vex(table)
    table.player.answers("none")
    table.gm.overrules("hits", 3)
    assert "scores 3 hits on Vex" in table.player.reads()
    assert table.player.questions()


@pytest.mark.parametrize(("change", "asked"), [({"cover": 3}, False), ({"mode": "semi"}, True)])
def test_running_again_asks_a_player_again_only_if_what_they_knew_has_changed(table, change, asked):
    thug_hits_vex(table)
    table.player.answers("none")
    table.gm.types("6")
    table.gm.confirms()
    table.gm.undoes()

    table.gm.attacks("Thug 1", "Vex", again=table.last.pk, **change)  # 34 still scores one hit
    assert bool(table.player.questions()) is asked
    if asked:
        table.player.answers("none")
    table.gm.confirms()
    assert (table["Vex"].damage, table.thrown) == (7 - change.get("cover", 0), [])


@pytest.mark.parametrize("choice", ["unconscious", "none"])
def test_running_again_never_burns_fate_or_dies_for_a_player(table, choice):
    table.gm.adjusts("Vex", "wound", 30)
    table.player.answers(choice)
    table.gm.undoes()

    table.gm.taps(table.last.get_absolute_url() + "again/")
    assert "Vex would die" in table.player.reads()
    assert table.player.questions()


def test_an_action_from_an_older_version_starts_again_with_its_dice(table):
    shot = vex_hits_boss(table)
    Action.objects.update(version=0, setup={"of": "another shape"})
    assert "must be started again" in table.player.reads()
    assert "Start it again" in table.player.tries.confirms().refusal

    form = table.gm.taps(shot.get_absolute_url() + "again/").headers["HX-Redirect"]
    table.gm.taps(form, again=shot.pk, roll="on")
    table.player.confirms()
    assert (table["Boss"].damage, table.thrown) == (5, [])


def test_a_plan_that_can_no_longer_be_read_is_refused_and_can_be_cancelled(table):
    shot = vex_hits_boss(table)
    Action.objects.update(version=0, plan={"of": "another shape"})

    assert "older version" in table.gm.tries.taps(shot.get_absolute_url() + "again/").refusal
    assert "older version" in table.gm.tries.attacks("Vex", "Boss", again=shot.pk).refusal
    table.gm.cancels()
    assert table.last.status == "withdrawn"


def test_an_undone_action_runs_again_with_one_thing_changed_and_keeps_its_dice(table):
    shot = vex_hits_boss(table)
    table.player.confirms()
    assert "Undo that action" in table.gm.tries.attacks("Vex", "Boss", again=shot.pk).refusal

    table.gm.undoes()
    table.gm.attacks("Vex", "Boss", again=shot.pk, cover=3)
    table.gm.confirms()
    assert (table["Boss"].damage, table.thrown) == (2, [])  # 6 + 3 − 4 − 3


def test_one_tap_on_roll_throws_the_rest_of_your_dice_and_nobody_elses(table):
    table.next_faces = [34, 6]
    table.gm.attacks("Thug 1", "Vex")
    assert table.thrown == [34]
    table.player.answers("none")
    table.gm.confirms()
    assert table["Vex"].damage == 7


def test_looking_never_rolls(table):
    table.next_faces = [34, 6]
    table.player.attacks("Vex", "Boss")
    table.gm.goes_back()
    before, action = table.snapshot_with_log(), table.last.get_absolute_url()

    for url in (table.screen, table.sheet("Vex"), table.attack_page("Vex"), action, action + "answer/"):
        table.player.opens(url, roll="on", faces="34")
    table.player.opens(table.sheet("Vex") + "test/", test="ag", roll="on", faces="34")

    assert (table.snapshot_with_log(), table.thrown) == (before, [34, 6])
