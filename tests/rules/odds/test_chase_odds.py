import random
from collections import Counter, defaultdict

import pytest

from rules.cases.d100 import read_field
from rules.d100.chase.aids import Aid
from rules.d100.chase.field import Ending, Pursuit
from rules.d100.chase.round import chase_round
from rules.d100.editions import EDITIONS
from rules.d100.odds.chase import chase_odds
from rules.d100.odds.chase_round import round_swings
from rules.odds.sampling import Sampler
from rules.record import Refused
from tests.rules.odds.brute_force import outcomes
from tests.rules.odds.icepool_chase import icepool_chase


def runner(strength, **sheet):
    return {"s": strength, "skills": {"athletics": 0}} | sheet


CLOSE = {"pursuer": runner(45), "quarry": runner(40)}


def odds_of(field, choices=None, runs=100):
    return chase_odds(field, choices or {}, Sampler(random.Random(1).random, runs))


def at(field, pursuer, quarry):
    return field.but(pursuits=(Pursuit("pursuer", "quarry", pursuer, quarry),))


def test_a_chase_of_45_against_40():
    odds = odds_of(read_field(CLOSE))
    assert odds.chances == pytest.approx({"pursuer": 0.529402675591, "quarry": 0.470597324409}, abs=1e-11)
    assert (odds.runs, odds.distribution[:2]) == (0, (0, 0))  # nobody scores 3 in one round
    assert sum(odds.distribution) == pytest.approx(1)


def test_at_match_point_with_no_swings_the_first_to_score_wins():
    """50 against 20. Both fail 40% of rounds. The quarry scores on 20 × 50 pairs of rolls in which it alone
    passes, and with more degrees: on 1-9 against 40-50, and on 10-19 against 50. That is 1109 of 6000."""
    field = read_field({"pursuer": runner(50), "quarry": runner(20), "leaps": False, "stumbles": False})
    odds = odds_of(at(field, 2, 2))
    assert odds.chances["quarry"] == pytest.approx(1109 / 6000)
    assert odds.distribution[:3] == pytest.approx((0, 0.6, 0.24))
    assert odds.mean == pytest.approx(1 / 0.6)


def test_two_hopeless_runners_are_still_evenly_matched():
    odds = odds_of(read_field({"pursuer": {"s": 5}, "quarry": {"s": 5}, "points": 10}))
    assert odds.chances == pytest.approx({"pursuer": 0.5, "quarry": 0.5}, abs=1e-12)
    assert odds.distribution[1000] == pytest.approx(1)


@pytest.mark.parametrize("seed", range(12))
def test_icepool_agrees(seed):
    pick = random.Random(seed)
    sides = {side: runner(pick.randint(20, 110), ag=pick.randint(20, 59)) for side in ("pursuer", "quarry")}
    setup = sides | {"points": pick.randint(1, 3), "crowd": pick.choice([0, -10, -30])}
    assert tuple(odds_of(read_field(setup)).chances.values()) == pytest.approx(
        icepool_chase(setup), abs=1e-12
    )


def anyone(pick, strengths):
    sheet = {name: pick.randint(25, 75) for name in ("ag", "int", "per", "fel")}
    trained = pick.sample(["acrobatics", "awareness", "command", "navigate (surface)"], 2)
    skills = dict.fromkeys(["athletics", *trained], 0)
    unnatural = {"s": pick.choice([0, 0, 2])}
    return sheet | {
        "s": pick.choice(strengths),
        "skills": skills,
        "unnatural": unnatural,
        "fatigue": pick.randint(0, 1),
    }


def by_tens(asked):
    """Rolls count alike if they share a tens digit and a verdict, but for a tie-break on the roll."""
    target = asked.question.sum.total
    alike = defaultdict(list)
    for face in range(1, 101):
        alike[face // 10, face <= target, face == 1 and target < 1].append(face)
    return [((faces[0],), len(faces) / 100) for faces in alike.values()]


def assert_is_the_real_round(field, aids, throws):
    true = Counter()
    choices = {f"{side}.aid": aid for side, aid in aids.items()}
    for outcome, chance in outcomes(lambda: chase_round(at(field, 1, 1)), choices, throws):
        true[outcome.pursuits[0].pursuer_points - 1, outcome.pursuits[0].quarry_points - 1] += chance
    assert dict(round_swings(field, field.pursuits[0], aids)) == pytest.approx(dict(true), abs=1e-12)


@pytest.mark.parametrize(("line", "aid"), list(zip(EDITIONS, Aid, strict=True)))
def test_a_round_with_an_aid_is_the_real_round_with_every_roll(line, aid):
    pick = random.Random(line)
    sides = {"pursuer": anyone(pick, range(30, 40)), "quarry": anyone(pick, range(50, 60))}
    if aid is Aid.OBSTACLE:  # few ways to pass, since each is followed by every counter
        sides = {"pursuer": anyone(pick, range(50, 60)), "quarry": runner(9, ag=9)}
    side = "quarry" if aid is Aid.OBSTACLE else pick.choice(list(sides))
    field = read_field(sides | {"line": line, "crowd": -10, "leaps": pick.random() < 0.8})

    def throws(asked):
        """Every failed aid does the same nothing."""
        if not asked.name.endswith("aid_test"):
            return by_tens(asked)
        passes = [each for each in by_tens(asked) if each[0][0] <= max(1, asked.question.sum.total)]
        return [*passes, ((100,), 1 - sum(chance for _, chance in passes))]

    assert_is_the_real_round(field, {side: aid}, throws)


def test_equal_bonuses_go_to_the_lower_roll_as_in_the_real_round():
    def throws(asked):
        passes = [((face,), 0.01) for face in range(1, asked.question.sum.total + 1)]
        return passes + [each for each in by_tens(asked) if each[0][0] > asked.question.sum.total]

    assert_is_the_real_round(read_field({"pursuer": runner(27), "quarry": runner(21)}), {}, throws)


def test_with_aids_on_both_sides_sampling_agrees_and_a_house_rule_with_no_hook_is_sampled(request):
    sides = {"pursuer": runner(45, int=70), "quarry": runner(40, ag=39)}
    field = read_field(sides | {"house_rules": ["backs_to_the_wall"], "points": 2})
    choices = {"pursuer.aid": "route", "quarry.aid": "obstacle"}
    exact = odds_of(field, choices)
    request.getfixturevalue("no_rule_files")

    sampled = odds_of(field, choices, runs=300)

    assert (exact.runs, sampled.runs, "“Backs to the wall”" in sampled.why_sampled) == (0, 300, True)
    caught = sampled.chances["pursuer"]
    assert exact.chances["pursuer"] == pytest.approx(caught, abs=sampled.margin(caught))
    assert exact.mean == pytest.approx(sampled.mean, abs=sampled.mean_margin)


def with_pursuers(field, count):
    first, quarry = field.runners
    pursuers = [first.but(who=first.who.but(id=f"p{number}")) for number in range(count)]
    return field.but(
        runners=(*pursuers, quarry), pursuits=tuple(Pursuit(each.id, "quarry") for each in pursuers)
    )


def test_several_pursuers_are_sampled_and_do_better_than_one():
    odds = odds_of(with_pursuers(read_field(CLOSE), 3))
    assert "more than two" in odds.why_sampled
    assert odds.chances["pursuer"] > 0.53 + odds.margin(0.53)


def test_fate_is_sampled_only_if_it_would_be_spent():
    field = read_field(CLOSE | {"quarry": runner(40, fate=1)})
    assert not odds_of(field).why_sampled
    assert odds_of(field, {"quarry.reroll": "yes"}, runs=5).why_sampled == "Fate is spent on re-rolls"


@pytest.mark.parametrize(
    ("aid", "why"), [("obstacle", "Only the quarry"), ("stop_them", "needs a crowd"), ("fly", "not an aid")]
)
def test_a_forbidden_aid_is_refused(aid, why):
    with pytest.raises(Refused, match=why):
        odds_of(read_field(CLOSE), {"pursuer.aid": aid})


def test_a_chase_with_no_end_or_that_has_ended_has_no_odds():
    field = read_field(CLOSE)
    with pytest.raises(Refused, match="no tally"):
        odds_of(field.but(course=field.course.but(points=0)))
    with pytest.raises(Refused, match="is over"):
        odds_of(field.but(pursuits=(field.pursuits[0].but(ending=Ending.ESCAPED),)))
    with pytest.raises(Refused, match="limit is 100 rounds"):
        odds_of(with_pursuers(read_field({"points": 10}), 2))
