"""A bestiary that play cannot reach, and ties that end with their other end."""

import re

import pytest
from django.urls import reverse

from campaign.characters.models import Character
from campaign.encounters.chase.state import chase_of
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.models import Encounter
from campaign.play.models import Action
from rules.d100.character.profile import Kind
from tests.campaign.encounters.chase.chasing import start_chase
from tests.campaign.table import HTMX, THUG, person


def ready_action(table, key):
    return reverse("actions:plan", args=[table.campaign.pk, key])


def offered(page, field):
    return re.findall(rf'name="{field}" value="(\d+)"', page.markup)


def asked(wizard):
    return list(Action.objects.filter(status="open", wizard=wizard).order_by("pk"))


def endings(chase):
    return [each.ending for each in chase_of(Encounter.objects.get(pk=chase.pk)).pursuits]


def runner(table, chase, name, step):
    return f"{chase.get_absolute_url()}runners/{table.id(name)}/{step}/"


@pytest.fixture
def entry(table):
    """With no fight on, the row of the bestiary's Thug."""
    table.gm.taps(table.screen + "end/")
    Character.objects.filter(combatant__encounter=table.fight).delete()
    return Character.objects.get(name="Thug")


def drop_on(table, target):
    """1d10 + 10 from 30 m: a 9 does 19, less 1 armour and TB 3, to a Troop with 8 Wounds."""
    table.gm.taps(
        ready_action(table, "drop"), filled=1, actor=table.id("Bram"), target=target, metres=30, faces="9"
    )
    table.gm.confirms()


# The bestiary


def test_a_dropped_object_is_worked_out_but_leaves_the_entry_as_it_was(table, entry):
    drop_on(table, entry.pk)

    assert Character.objects.get(pk=entry.pk).sheet == entry.sheet
    assert "The bestiary’s Thug is unchanged" in table.gm.reads(table.log)
    assert "Thug" not in table.player.reads(table.log)


@pytest.mark.parametrize(("what", "amount"), [("wound", 20), ("kill", ""), ("tire", 9), ("afflict", 2)])
def test_nothing_done_by_hand_reaches_an_entry(table, entry, what, amount):
    table.gm.adjusts("Thug", what, amount)

    assert Character.objects.get(pk=entry.pk).sheet == entry.sheet


def test_a_mutation_is_an_edit_that_an_entry_keeps(table, entry):
    table.gm.taps(ready_action(table, "razor-fangs"), filled=1, actor=entry.pk, roll="on")

    assert table["Thug"].weapons[-1].name == "Razor Fangs"


def test_an_entry_that_was_stored_dead_gives_copies_that_are_unhurt(table):
    table.give("Thug", damage=8, critical=3, fatigue=2, conditions={"dead": 0}, injuries=("Lost arm",))

    table.gm.adds("Thug")

    copy = table["Thug 5"]
    assert (copy.wounds_left, copy.critical, copy.fatigue, copy.conditions, copy.injuries) == (
        8,
        0,
        0,
        {},
        (),
    )
    assert not table["Thug"].dead


def test_a_ricochet_finds_nobody_in_the_bestiary(table, entry):
    table.other_player.taps(ready_action(table, "break-lock"), filled=1, weapon="Carbine", faces="95")

    assert offered(table.gm.opens(table.last.get_absolute_url()), "option") == [table.id("Vex")]


def test_a_shot_at_a_lock_that_jams_does_not_ricochet(table):
    table.other_player.taps(ready_action(table, "break-lock"), filled=1, weapon="Carbine", faces="97")
    table.other_player.confirms()

    assert table["Bram"].weapons[0].jammed
    assert "ricochet" not in table.gm.reads()


def test_the_runner_is_picked_and_not_his_original_and_his_death_ends_the_chase(table, entry):
    chase = start_chase(table, pursues=["Vex"], flees=["Thug"], from_fight=False)
    copy = table.id("Thug")

    for who in (table.gm, table.other_player):
        targets = offered(who.opens(ready_action(table, "drop"), actor=table.id("Bram")), "target")
        assert set(targets) == {copy, table.id("Vex"), table.id("Bram")}
    drop_on(table, copy)

    assert table["Thug"].dead
    assert endings(chase) == ["cornered"]
    assert asked("chase_round") == []
    assert "Thug is out of the chase" in table.player.reads(chase.get_absolute_url())


def test_a_squad_runs_on_when_its_best_falls(table):
    chase = start_chase(table, pursues=["Vex"], flees=["Thug squad"], points=1)
    table.gm.adjusts("Thug 1", "kill")
    table.next_faces = [12, 20]

    table.player.answers("none", action=asked("chase_round")[0])

    assert endings(chase) == ["caught"]
    assert [each.title for each in asked("chase_catch")] == ["Vex catches Thug 2"]


# Grapples


def hold(table, holder, held):
    for name, end, other in ((holder, "holds", held), (held, "held_by", holder)):
        ends = (*getattr(table[name], end), table.id(other))
        table.give(name, conditions={"grappled": 0}, **{end: ends})


@pytest.mark.parametrize(
    "parting",
    [
        lambda table: table.gm.adjusts("Boss", "kill"),
        lambda table: table.gm.adjusts("Boss", "relieve", condition="grappled"),
        lambda table: table.gm.taps(table.combatant("Boss") + "remove/"),
        lambda table: start_chase(table, pursues=["Bram"], flees=["Boss"]),
    ],
    ids=["killed", "let go", "removed", "runs"],
)
def test_a_grapple_ends_with_either_end_and_comes_back_with_undo(table, parting):
    hold(table, "Boss", "Vex")
    before = table.snapshot()

    parting(table)

    assert (table["Vex"].conditions, table["Vex"].held_by, table["Boss"].holds) == ({}, (), ())
    assert "Vex is free of the grapple" in table.player.reads(table.log)
    table.gm.undoes(Action.objects.filter(status="done").latest("number"))
    assert table.snapshot() == before


def test_a_pc_who_leaves_the_fight_lets_go(table):
    hold(table, "Vex", "Boss")

    table.gm.taps(table.combatant("Vex") + "remove/")

    assert table["Boss"].conditions == {}


def test_someone_in_two_holds_stays_in_the_other(table):
    hold(table, "Thug 1", "Vex")
    hold(table, "Boss", "Vex")

    table.gm.adjusts("Thug 1", "wound", 8)

    assert (list(table["Vex"].conditions), table["Vex"].held_by) == (["grappled"], (table.id("Boss"),))


# Fear


def fears(name):
    return [each.title.partition(" faces ")[2] for each in asked("fear") if each.title.startswith(name)]


@pytest.fixture
def horrors(table):
    for name, fear in (("Prince", 3), ("Imp", 2)):
        table.write_up(person(name, Kind.ELITE, fear=fear))
        table.gm.adds(name)
    assert fears("Vex") == ["Prince: Fear 3"]


def test_a_creature_that_is_removed_gives_way_to_the_next_test_owed(table, horrors):
    table.gm.taps(table.combatant("Prince") + "remove/")
    assert fears("Vex") == fears("Bram") == ["Imp: Fear 2"]

    table.gm.adjusts("Imp", "kill")
    assert asked("fear") == []


def test_undoing_a_removal_asks_again_for_the_test_that_it_withdrew(table):
    table.write_up(person("Imp", Kind.ELITE, fear=2))
    table.gm.adds("Imp")
    table.gm.taps(table.combatant("Imp") + "remove/")
    assert fears("Vex") == []

    table.gm.undoes()

    assert fears("Vex") == ["Imp: Fear 2"]


def test_undoing_an_escape_puts_the_quarry_back_in_the_fight(table):
    chase = start_chase(table, pursues=["Boss"], flees=["Vex"])
    before = table.snapshot()
    table.gm.taps(runner(table, chase, "Boss", "call"), ending="escaped")

    table.fight = chase
    table.gm.undoes()

    assert table.snapshot() == before


def test_cancelling_one_test_waives_it_and_asks_the_next(table, horrors):
    table.gm.cancels(next(each for each in asked("fear") if each.title.startswith("Vex")))

    assert (fears("Vex"), fears("Bram")) == (["Imp: Fear 2"], ["Prince: Fear 3"])
    assert table["Vex"].fears_faced == ("Prince",)


def test_a_pc_tests_on_coming_round(table, horrors):
    table.gm.adjusts("Vex", "afflict", condition="unconscious")
    assert fears("Vex") == []

    table.gm.adjusts("Vex", "relieve", condition="unconscious")
    assert fears("Vex") == ["Prince: Fear 3"]


def test_a_pc_who_escapes_owes_nothing_and_is_in_the_log_of_the_fight(table, horrors):
    chase = start_chase(table, pursues=["Boss"], flees=["Vex"])

    table.gm.taps(runner(table, chase, "Boss", "call"), ending="escaped")

    assert (fears("Vex"), fears("Bram")) == ([], ["Prince: Fear 3"])
    assert "Vex loses Boss. Vex leaves the fight." in table.other_player.reads()


@pytest.mark.parametrize(("how", "faced"), [("fight", ("Thug",)), ("give_up", ())])
def test_fear_is_faced_once_in_a_chase_and_the_fight_that_it_opens(table, entry, how, faced):
    table.give("Thug", fear=2)
    chase = start_chase(table, pursues=["Thug"], flees=["Vex"], from_fight=False)
    assert (fears("Vex"), fears("Bram")) == (["Thug: Fear 2"], [])
    table.player.types("10", action=asked("fear")[0])

    table.player.taps(runner(table, chase, "Vex", "stop"), how=how)

    assert (asked("fear"), table["Vex"].fears_faced) == ([], faced)


# A chase's endings


def test_an_npc_who_gives_up_is_tagged(table):
    chase = start_chase(table, pursues=["Vex"], flees=["Boss"])

    table.gm.taps(runner(table, chase, "Boss", "stop"), how="give_up")

    assert list(table["Boss"].conditions) == ["surrendered"]
    assert "surrendered" in table.player.reads().casefold()


@pytest.fixture
def both_catch_up(table, entry):
    table.give("Vex", fate=0)
    chase = start_chase(table, pursues=["Vex", "Bram"], flees=["Thug"], from_fight=False, points=1)
    table.next_faces = [5, 5, 20]
    table.player.answers("none")
    table.other_player.answers("none")
    assert endings(chase) == ["caught", "caught"]
    return chase


def test_a_shot_brings_both_pursuers_into_one_roll_for_initiative(table, both_catch_up):
    second, first = asked("chase_catch")

    table.player.answers("shoot", action=first)
    table.other_player.answers("shoot", action=second)

    (initiative,) = asked("initiative")
    assert sorted(who.name for who in Fight(initiative.encounter).combatants.values()) == [
        "Bram",
        "Thug",
        "Vex",
    ]
    assert len(initiative.plan["places"]) == 3


def test_a_quarry_gives_up_to_both_who_caught_up(table, both_catch_up):
    _, first = asked("chase_catch")
    table.player.answers("intimidate", "2", action=first)
    table.gm.types("90", action=first)
    table.gm.confirms(first)

    assert endings(both_catch_up) == ["surrendered", "surrendered"]
    assert (asked("chase_catch"), list(table["Thug"].conditions)) == ([], ["surrendered"])


def test_a_pursuer_who_stops_to_fight_brings_the_others(table, entry):
    chase = start_chase(table, pursues=["Vex", "Bram"], flees=["Thug"], from_fight=False)

    table.player.taps(runner(table, chase, "Vex", "stop"), how="fight")

    assert endings(chase) == ["fight", "fight"]
    assert len(asked("initiative")[0].plan["places"]) == 3


@pytest.mark.parametrize(("dice", "ending"), [([12, 20], "caught"), ([20, 5], "escaped")])
def test_lowering_the_points_to_a_tally_ends_the_chase(table, dice, ending):
    chase = start_chase(table, pursues=["Vex"], flees=["Boss"])
    table.next_faces = dice
    table.player.answers("none")

    table.gm.taps(chase.get_absolute_url() + "course/", baseline="athletics", points=1)

    assert (endings(chase), asked("chase_round")) == ([ending], [])


def test_an_automatic_pursuer_takes_the_quarry_whom_nobody_picked(table):
    chase = start_chase(table, pursues=["Vex", "Boss"], flees=["Bram", "Thug squad"])
    table.player.answers(table.id("Bram"))
    table.next_faces = [25] * 4
    table.player.answers("none")
    table.other_player.answers("none")

    chase.refresh_from_db()
    assert [each.quarry for each in chase_of(chase).pursuits] == [table.id("Bram"), table.id("Thug 1")]


# Pickers


def test_nobody_is_offered_or_taken_for_a_second_chase(table, entry):
    start_chase(table, pursues=["Vex"], flees=["Thug"], from_fight=False)

    form = table.gm.reads(reverse("chase:create", args=[table.campaign.pk]))
    assert "Bram" in form
    assert "Vex Out" not in form
    again = start_chase(table, pursues=["Vex"], flees=["Bram"], from_fight=False, by=table.gm.tries)
    assert "in another chase" in again.refusal


def test_every_picker_searches_a_large_bestiary_and_keeps_what_is_picked(table, entry):
    extras = (Character.of(THUG.but(name=f"Extra {n:03}"), campaign=table.campaign) for n in range(330))
    Character.objects.bulk_create(extras)
    last, campaign = table.id("Extra 329"), [table.campaign.pk]
    pickers = {
        reverse("chase:create", args=campaign): ({"q": "thug"}, {f"side_{last}": "flees"}),
        ready_action(table, "drop"): ({"q": "thug"}, {"target": last}),
        reverse("asking:ask", args=campaign): ({"q": "thug"}, {"opponent": last}),
        reverse("odds:ask", args=campaign): ({"find_target": "thug"}, {"target": last}),
    }
    for url, (search, picked) in pickers.items():
        assert "Extra 100" not in table.gm.opens(url).markup
        found = table.gm.opens(url, HTMX, **search, **picked).markup
        assert "Thug" in found
        assert "Extra 329" in found

    start_chase(table, pursues=["Vex"], flees=["Extra 329"], from_fight=False)
    assert "Fleeing: Extra 329" in table.gm.reads(table.log)
