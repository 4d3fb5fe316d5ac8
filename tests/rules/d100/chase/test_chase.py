"""A runner here has S 40 and Athletics, so runs on 40, and has a half move of 3."""

import pytest

from rules.cases import resolve
from rules.d100.chase.catch import Catch, catch
from rules.d100.chase.field import Baseline, Course, Field, Gait, Pursuit, Runner, fastest, gap, stop
from rules.d100.chase.round import chase_round
from tests.rules.scenes import DH2, blade, game, pc, play, so_far, troop, waiting_for

SKILLS = dict.fromkeys(("athletics", "acrobatics", "awareness", "navigate", "command"), 0)


def runner(name, *, flees=False, gait=None, **sheet):
    return Runner(
        pc(name, **{"s": 40, "int": 40, "fel": 40, "skills": SKILLS} | sheet), flees, gait or Gait()
    )


HOUND, HARE = runner("Hound"), runner("Hare", flees=True)


def field(*runners, points=(0, 0), under=DH2, **course):
    runners = runners or (HOUND, HARE)
    pursuits = tuple(Pursuit(each.id, "hare", *points) for each in runners if not each.fleeing)
    return Field(under, Course(**course), runners, pursuits)


def runs(field, hound, hare, **more):
    answers = {"hound.test": hound, "hare.test": hare} | {
        key.replace("_", ".", 1): v for key, v in more.items()
    }
    return play(chase_round(field), answers)


def points(scene):
    return [(each.pursuer_points, each.quarry_points) for each in scene.outcome.pursuits]


def targets(scene):
    return [effort.result.target_number for effort in scene.outcome.efforts.values()]


@pytest.mark.parametrize(
    ("hound", "hare", "after"),
    [
        (25, 35, (2, 1)),  # 3 degrees against 2
        (40, 41, (2, 1)),  # the only success
        (5, 40, (3, 1)),  # 5 degrees against 1
        (15, 50, (3, 1)),  # 4 degrees against a failure
        (38, 32, (1, 2)),  # equal degrees and bonuses: the lower roll
        (33, 33, (1, 1)),
        (70, 69, (0, 1)),  # both fail, the pursuer by 4
    ],
)
def test_a_round_from_one_point_each(hound, hare, after):
    assert points(runs(field(points=(1, 1)), hound, hare)) == [after]


def test_equal_degrees_go_to_the_higher_bonus_before_the_lower_roll():
    assert points(runs(field(runner("Hound", s=50), HARE), 49, 30)) == [(1, 0)]


def test_points_never_fall_below_nothing_and_the_swings_can_be_turned_off():
    assert points(runs(field(), 5, 99)) == [(2, 0)]
    assert points(runs(field(points=(1, 1), leaps=False, stumbles=False), 5, 99)) == [(2, 1)]


def test_with_no_tally_nobody_wins():
    (pursuit,) = runs(field(points=(9, 0)).but(course=Course(points=0)), 5, 99).outcome.pursuits
    assert pursuit.live


def test_speed_terrain_and_crowd_touch_the_opposed_test_but_not_an_aid():
    chase = field(runner("Hound", ag=50), HARE, crowd=-10, quarry_terrain=-20)
    scene = runs(chase, 50, 50, hound_aid="route", hound_aid_test=25)

    assert scene.question("hound.aid_test").sum.total == 40
    assert targets(scene) == [40 + 10 - 10 + 30, 40 - 20 - 10]


@pytest.mark.parametrize(
    ("aid", "roll", "after"),
    [
        ("shortcut", 15, [30, 45]),  # Per 30: 3 degrees
        ("acrobatics", 30, [30, 35]),
        ("clear_crowd", 30, [30, 40]),  # Command at -10
        ("stop_them", 5, [10, 30]),  # Command at -30: 2 degrees
        ("route", 41, [30, 30]),
    ],
)
def test_the_quarrys_aids_in_a_crowd(aid, roll, after):
    assert targets(runs(field(crowd=-10), 50, 50, hare_aid=aid, hare_aid_test=roll)) == after


@pytest.mark.parametrize(("counter", "target"), [(62, 25), (25, 40), (15, 45), (3, 50)])
def test_an_obstacle_slows_a_clumsy_pursuer_and_speeds_a_nimble_one(counter, target):
    scene = runs(field(), 50, 50, hare_aid="obstacle", hare_aid_test=20, hound_counter=counter)
    assert targets(scene) == [target, 40]


def test_both_sides_are_asked_at_once_and_nothing_is_told():
    progress = so_far(chase_round(field()))
    assert waiting_for(progress) == [("hound.aid#1", "hound"), ("hare.aid#1", "hare")]
    assert progress.lines == []


def test_a_driver_tests_operate_for_the_run_and_the_counter_and_has_the_vehicles_speed():
    driver = runner("Hound", ag=45, skills={"operate (surface)": 10}, gait=Gait(drives=True, half_move=7))
    chase = field(driver, HARE, baseline=Baseline.ACROBATICS)
    scene = runs(chase, 50, 50, hare_aid="obstacle", hare_aid_test=20, hound_counter=55)

    assert scene.question("hound.counter").sum.total == 55
    assert targets(scene) == [55 + 20, 30]


def test_degrees_are_dark_heresy_2s_in_an_old_line_and_it_says_so():
    scene = runs(field(under=game("rt")), 19, 41)  # by Rogue Trader's count, only 2 degrees
    assert points(scene) == [(2, 0)]
    assert "as Dark Heresy 2 does" in scene.log


def test_the_quarry_rolls_once_for_every_pursuer_with_its_edge_over_each():
    chase = field(HOUND, runner("Slug", ag=10), HARE)
    assert points(runs(chase, 45, 45, slug_test=45)) == [(0, 0), (0, 1)]  # 45 passes only against Slug


def test_a_quarry_caught_by_one_is_cornered_by_the_rest():
    scene = runs(field(HOUND, runner("Slug"), HARE, points=(2, 0)), 30, 45, slug_test=45)
    assert [each.ending for each in scene.outcome.pursuits] == ["caught", "cornered"]


def test_each_pursuer_picks_a_quarry_and_one_whom_nobody_follows_is_away():
    chase = Field(DH2, Course(), (HOUND, runner("Fox", flees=True), HARE), (Pursuit("hound"),))
    scene = runs(chase, 30, 45, hound_quarry="hare")
    assert "Nobody goes after Fox" in scene.log
    assert points(scene) == [(1, 0)]


def test_fate_is_offered_only_when_the_failure_would_lose_the_chase():
    lucky = runner("Hare", flees=True, fate=1)
    assert "hare.reroll" not in runs(field(HOUND, lucky), 30, 45).asked

    scene = runs(field(HOUND, lucky, points=(2, 0)), 30, [45, 20], hare_reroll=True)
    assert points(scene) == [(2, 1)]
    assert [who.fate for who in scene.outcome.spent_fate] == [0]


def test_a_group_runs_on_its_best():
    assert fastest(DH2, Course(), [HOUND, runner("Ox", s=55), runner("Cur", s=20)]).id == "ox"


@pytest.mark.parametrize(
    ("who", "to_fight", "ending"),
    [("hare", False, "surrendered"), ("hound", False, "abandoned"), ("hare", True, "fight")],
)
def test_either_side_may_stop(who, to_fight, ending):
    assert stop([Pursuit("hound")], who, ["hare"], to_fight=to_fight) == (
        Pursuit("hound", "hare", ending=ending),
    )


def test_the_drawn_gap_closes_with_the_pursuers_lead():
    assert [gap(Course(), Pursuit("a", "b", *each)) for each in ((0, 0), (2, 0), (0, 2))] == [3, 1, 5]


def test_a_charge_is_at_plus_20_in_every_line_and_a_miss_still_knocks_the_quarry_down():
    scene = play(catch(Catch(game("dh1"), pc(weapons=[blade()]), troop())), move="charge", attack=51)
    assert scene.question("attack").sum.total == 50
    assert list(scene.outcome.quarry.conditions) == ["prone"]


@pytest.mark.parametrize(("roll", "conditions"), [(60, ["prone", "grappled"]), (61, ["prone"])])
def test_a_tackle_uses_the_better_of_athletics_and_weapon_skill(roll, conditions):
    caught = play(catch(Catch(DH2, HOUND.who, troop())), move="tackle", test=roll).outcome
    assert list(caught.quarry.conditions) == conditions


@pytest.mark.parametrize(("defiance", "gives_up"), [(31, True), (5, False)])
def test_intimidation_is_opposed_by_willpower(defiance, gives_up):
    answers = {"move": "intimidate", "first.test": 15, "second.test": defiance}
    assert play(catch(Catch(DH2, HOUND.who, troop())), answers).outcome.surrendered is gives_up


def test_a_threat_counts_degrees_as_dark_heresy_2_does_in_an_old_line():
    """29 against 30 is 2 degrees, and 40 against 49 is 1. In whole tens they tie, and Willpower wins."""
    setup = Catch(game("dh1"), pc(skills={"intimidate": 0}), troop(wp=49))
    assert play(catch(setup), {"move": "intimidate", "first.test": 29, "second.test": 40}).outcome.surrendered


def test_a_case_runs_to_the_end_and_one_that_never_ends_is_refused():
    athlete = {"s": 40, "skills": {"athletics": 0}}
    case = {"procedure": "chase", "setup": {"pursuer": athlete, "quarry": athlete}}

    result = resolve(case | {"answers": {"pursuer.test": [95, 50, 45], "quarry.test": [60, 5, 39]}})

    assert result["winner"] == "quarry"
    assert [each["quarry"]["points"] for each in result["rounds"]] == [0, 2, 3]
    assert (
        "after 200 rounds" in resolve(case | {"answers": {"pursuer.test": 99, "quarry.test": 99}})["refused"]
    )


def test_a_campaign_can_change_a_chases_numbers():
    chase = field(runner("Hound", ag=50), HARE, under=game(chase_speed=10, route_aid=1, chase_swing=2))
    scene = runs(chase, 45, 40, hound_aid="route", hound_aid_test=25)

    assert targets(scene) == [40 + 20 + 3, 40]
    assert points(scene) == [(2, 0)]  # 3 degrees against 1
