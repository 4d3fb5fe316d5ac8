"""The steps of a wizard, whichever wizard it is."""

from campaign.play.models import Action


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


def test_two_open_wizards_cannot_spend_the_same_point_of_fate(table):
    table.give("Vex", fate=1)
    table.player.attacks("Vex", "Boss", "90", fate_bonus="on")
    shot = table.last
    table.player.tests("Vex", "ag", "90", fate_bonus="on")

    assert "no Fate left" in table.player.tries.confirms(shot).refusal
    assert table["Vex"].fate == 0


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
