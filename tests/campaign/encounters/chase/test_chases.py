"""Everyone has S 30 and no Athletics, so runs on 10. Vex's half move of 4 makes that 15 against the rest."""

import pytest

from campaign.characters.models import Character
from campaign.encounters.chase.state import chase_of
from campaign.encounters.models import Encounter
from campaign.play.models import Action
from tests.campaign.encounters.chase.chasing import start_chase


@pytest.fixture
def chase(table):
    return start_chase(table, pursues=["Vex"], flees=["Boss"])


def tally(chase):
    chase.refresh_from_db()
    return [(each.pursuer_points, each.quarry_points, each.ending) for each in chase_of(chase).pursuits]


def caught(table, chase):
    table.gm.taps(f"{chase.get_absolute_url()}runners/{table.id('Vex')}/call/", ending="caught")


def open_titles():
    return list(Action.objects.filter(status="open").values_list("title", flat=True))


def test_a_round_with_no_aids_is_one_tap_and_opens_the_next(table, chase):
    table.next_faces = [12, 20]

    table.player.answers("none")

    assert tally(chase) == [(1, 0, "")]
    assert open_titles() == ["The chase, round 2"]
    assert "Ag 40" not in table.other_player.reads(chase.get_absolute_url())
    assert "S 30 −20 untrained +5 faster = 15" in table.player.reads(table.sheet("Vex"))


def test_the_gm_is_offered_a_way_out_of_a_chase_in_which_nobody_scores(table, chase):
    for _ in range(3):
        assert "Nobody is gaining" not in table.gm.reads(chase.get_absolute_url())
        table.next_faces = [25, 25]
        table.player.answers("none")
    assert "Nobody is gaining" in table.gm.reads(chase.get_absolute_url())

    table.next_faces = [12, 20]
    table.player.answers("none")
    assert "Nobody is gaining" not in table.gm.reads(chase.get_absolute_url())


def test_a_pick_is_secret_from_the_other_side_until_both_are_in(table):
    chase = start_chase(table, pursues=["Vex"], flees=["Bram"])

    table.player.answers("route", roll="one")
    assert "tries an aid" not in table.other_player.reads(chase.get_absolute_url())
    assert "tries an aid" not in table.gm.reads(chase.get_absolute_url())

    table.other_player.answers("none", roll="one")
    assert "Vex tries an aid (plan a route)" in table.other_player.reads(chase.get_absolute_url())
    assert table.thrown == []


@pytest.mark.parametrize(
    ("aid", "label", "reason"),
    [
        ("obstacle", "Make an obstacle", "Only the quarry"),
        ("clear_crowd", "Clear the crowd", "needs a crowd"),
    ],
)
def test_an_illegal_aid_is_not_offered_and_is_refused_with_its_reason(table, chase, aid, label, reason):
    assert label not in table.player.reads(table.sheet("Vex"))
    assert reason in table.player.tries.answers(aid).refusal


def test_undo_takes_back_the_round_and_withdraws_the_next(table, chase):
    before = table.snapshot()
    table.next_faces = [12, 20]
    table.player.answers("none")

    table.fight = chase
    table.gm.undoes()

    assert table.snapshot() == before
    assert open_titles() == []
    table.gm.taps(chase.get_absolute_url() + "run/", round=1)
    assert open_titles() == ["The chase, round 1"]


def test_new_terrain_reaches_the_round_that_is_open(table, chase):
    table.gm.taps(chase.get_absolute_url() + "course/", baseline="athletics", points=3, pursuer_terrain=-10)

    assert "+5 faster −10 terrain = 5" in table.player.reads(table.sheet("Vex"))
    assert open_titles() == ["The chase, round 1"]


def test_npcs_alone_run_a_round_for_each_tap_of_the_gm(table):
    chase = start_chase(table, pursues=["Thug squad"], flees=["Boss"])
    table.next_faces = [5, 20]
    assert open_titles() == []

    table.gm.taps(chase.get_absolute_url() + "run/", round=1)

    assert tally(chase) == [(1, 0, "")]
    assert "not the one being run" in table.gm.tries.taps(chase.get_absolute_url() + "run/", round=1).refusal


def test_whoever_runs_gets_up_and_leaves_their_cover_behind(table):
    for name in ("Vex", "Boss", "Bram"):
        table.gm.adjusts(name, "cover", 6)
    table.gm.adjusts("Boss", "afflict", condition="prone")

    start_chase(table, pursues=["Vex"], flees=["Boss"])

    assert [table[name].cover for name in ("Vex", "Boss", "Bram")] == [0, 0, 6]
    assert table["Boss"].conditions == {}


def test_a_quarry_who_escapes_leaves_the_fight(table):
    chase = start_chase(table, pursues=["Bram"], flees=["Boss"], points=1)
    table.next_faces = [20, 5]

    table.other_player.answers("none")

    assert tally(chase) == [(0, 1, "escaped")]
    assert chase.stage == "ended"
    assert Character.objects.get(name="Boss").removed


def test_a_charge_goes_on_to_damage_and_knocks_the_quarry_down(table, chase):
    caught(table, chase)

    table.player.answers("charge", "34")  # WS 30 + 20
    table.player.types("6")  # 6 + 2 + SB 3 - 4 armour
    table.player.confirms()

    assert (table["Boss"].damage, list(table["Boss"].conditions)) == (7, ["prone"])
    assert tally(chase) == [(0, 0, "fight")]


def test_a_shot_opens_the_shooting_wizard_at_short_range(table, chase):
    caught(table, chase)

    page = table.player.answers("shoot").headers["HX-Redirect"]

    assert "BS 40 +10 single attack +10 short range = 60" in table.player.reads(page)
    assert f"target={table.id('Boss')}" in page


def test_anything_else_is_a_note_that_stays_text(table, chase):
    caught(table, chase)
    table.player.answers("other")

    table.player.types("I throw <b>a net</b>")

    assert "Vex: I throw &lt;b&gt;a net&lt;/b&gt;" in table.gm.opens(chase.get_absolute_url()).markup
    assert tally(chase) == [(0, 0, "cornered")]


def test_turning_to_fight_opens_combat_with_the_same_people(table):
    table.gm.taps(table.screen + "end/")
    Character.objects.filter(combatant__encounter=table.fight).delete()
    chase = start_chase(
        table, pursues=["Thug"], flees=["Vex"], from_fight=False, **{f"count_{table.id('Thug')}": 3}
    )

    table.player.taps(f"{chase.get_absolute_url()}runners/{table.id('Vex')}/stop/", how="fight")

    fight = Encounter.objects.get(kind="firefight", stage="running")
    assert sorted(fight.combatants.values_list("character__name", flat=True)) == [
        "Thug 1",
        "Thug 2",
        "Thug 3",
        "Vex",
    ]
    assert "Thug squad" in table.gm.reads(fight.get_absolute_url())
    assert open_titles() == ["Initiative"]


def test_one_pursuer_gives_up_and_the_other_runs_on(table):
    chase = start_chase(table, pursues=["Vex", "Bram"], flees=["Boss"])
    table.next_faces = [12, 20]
    table.player.answers("none")

    table.other_player.taps(f"{chase.get_absolute_url()}runners/{table.id('Bram')}/stop/", how="give_up")

    assert tally(chase) == [(1, 0, ""), (0, 0, "abandoned")]
    assert open_titles() == ["The chase, round 2"]


def test_an_undone_catch_can_be_played_again_while_others_run_on(table):
    chase = start_chase(table, pursues=["Vex", "Bram"], flees=["Boss", "Thug squad"])
    table.player.answers(table.id("Boss"))
    table.other_player.answers(table.id("Thug 1"))
    table.player.answers("none")
    table.next_faces = [20, 20, 20, 20]
    table.other_player.answers("none")
    caught(table, chase)
    table.player.answers("other")
    table.player.types("A net")

    table.gm.undoes(Action.objects.get(wizard="chase_catch"))

    assert "The pursuer acts" in table.gm.reads(chase.get_absolute_url())
    table.gm.taps(chase.get_absolute_url() + "run/", round=2)
    assert sorted(open_titles()) == ["The chase, round 2", "Vex catches Boss"]


def test_a_chase_needs_both_sides_and_keeps_what_was_typed(table):
    refusal = start_chase(table, pursues=["Vex"], flees=[], by=table.gm.tries, name="Rooftops")

    assert "someone who flees" in refusal.text
    assert 'value="Rooftops"' in refusal.markup


def test_rewinding_a_chase_takes_back_the_fight_that_it_opened(table):
    table.gm.taps(table.screen + "end/")
    Character.objects.filter(combatant__encounter=table.fight).delete()
    chase = start_chase(table, pursues=["Thug"], flees=["Vex"], from_fight=False)
    before = table.snapshot()
    table.player.taps(f"{chase.get_absolute_url()}runners/{table.id('Vex')}/stop/", how="fight")
    table.player.answers("no", "5")
    table.gm.taps(table.last.get_absolute_url() + "answer/", roll="all")
    assert open_titles() == []

    table.gm.rewinds(Action.objects.get(title="Turning to fight"))

    assert table.snapshot() == before


def test_a_number_changed_in_mid_round_is_shown_before_it_counts(table):
    chase = start_chase(table, pursues=["Vex"], flees=["Bram"])
    table.player.answers("none", roll="one")
    table.other_player.answers("none", roll="one")
    table.player.types("20")
    assert "Vex, Athletics: fails" in table.player.reads(table.sheet("Vex"))

    table.give("Vex", s=40)  # 40 − 20 + 5 = 25
    table.other_player.types("25")
    assert "Vex, Athletics: passes" in table.player.reads(table.sheet("Vex"))
    assert tally(chase) == [(0, 0, "")]
    table.gm.confirms()
    assert tally(chase) == [(1, 0, "")]
