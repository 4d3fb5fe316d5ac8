import pytest

from rules.d100.character.profile import Characteristic
from rules.record import Refused
from tests.rules.scenes import ALL_LINES, NEW_LINES, OLD_LINES, game, pc, tries

FEWEST_DEGREES = [(line, 0) for line in OLD_LINES] + [(line, 1) for line in NEW_LINES]


@pytest.mark.parametrize(
    ("line", "degrees"), [("dh1", 0), ("rt", 0), ("dw", 0), ("bc", 1), ("ow", 1), ("dh2", 2)]
)
def test_each_line_counts_degrees_its_own_way(line, degrees):
    assert tries(pc(ag=45), "ag", roll=39, under=game(line)).verdict == (45, "pass", degrees)
    assert tries(pc(ag=45), "ag", roll=51, under=game(line)).verdict == (45, "fail", degrees)


def test_fifteen_under_is_two_degrees_in_black_crusade():
    assert tries(pc(ag=50), "ag", roll=35, under=game("bc")).verdict == (50, "pass", 2)


@pytest.mark.parametrize(("line", "fewest"), FEWEST_DEGREES)
def test_the_target_itself_is_a_bare_pass(line, fewest):
    assert tries(pc(ag=45), "ag", roll=45, under=game(line)).verdict == (45, "pass", fewest)


@pytest.mark.parametrize(("line", "fewest"), FEWEST_DEGREES)
def test_a_hundred_fails_even_against_110(line, fewest):
    assert tries(pc(ag=50), "ag", modifier=60, roll=100, under=game(line)).verdict == (110, "fail", fewest)


@pytest.mark.parametrize(("line", "fewest"), FEWEST_DEGREES)
def test_a_one_passes_the_hopeless_and_penalties_stop_at_60(line, fewest):
    assert tries(pc(ag=45), "ag", modifier=-80, roll=1, under=game(line)).verdict == (-15, "pass", fewest)


def test_any_other_one_or_hundred_counts_as_usual():
    assert tries(pc(ag=45), "ag", roll=1).verdict == (45, "pass", 5)
    assert tries(pc(ag=45), "ag", roll=100, under=game("ow")).verdict == (45, "fail", 6)


@pytest.mark.parametrize(("modifier", "target", "chance"), [(0, 45, 45), (90, 105, 99), (-90, -15, 1)])
def test_the_sum_adds_up_and_shows_its_chance(modifier, target, chance):
    shown = tries(pc(ag=45), "ag", modifier=modifier, roll=50).question("test").sum
    assert (sum(term.value for term in shown.terms), shown.total, shown.chance) == (target, target, chance)


@pytest.mark.parametrize(("unnatural", "degrees"), [(1, 2), (2, 2), (3, 3)])
def test_unnatural_adds_half_its_rating_to_a_pass(unnatural, degrees):
    assert tries(pc(s=25, unnatural={"s": unnatural}), "s", roll=21).verdict == (25, "pass", degrees)


def test_unnatural_adds_nothing_to_a_failure_or_in_the_old_lines():
    ogre = pc(s=25, unnatural={"s": 2})
    assert tries(ogre, "s", roll=26).verdict == (25, "fail", 1)
    assert tries(ogre, "s", roll=21, under=game("dw")).verdict == (25, "pass", 0)


@pytest.mark.parametrize("line", OLD_LINES)
def test_untrained_is_half_rounded_up_in_the_old_lines(line):
    assert tries(pc(ag=45), "dodge", roll=23, under=game(line)).verdict == (23, "pass", 0)


@pytest.mark.parametrize("line", NEW_LINES)
def test_untrained_is_twenty_worse_in_the_new_lines(line):
    assert tries(pc(ag=45), "dodge", roll=26, under=game(line)).verdict == (25, "fail", 1)


@pytest.mark.parametrize("line", ALL_LINES)
def test_training_adds_its_bonus(line):
    assert (
        tries(pc(ag=45, skills={"dodge": 20}), "Dodge", roll=50, under=game(line)).result.target_number == 65
    )


@pytest.mark.parametrize(
    ("characteristic", "skills"),
    [
        ("s", ["athletics", "intimidate"]),
        ("ag", ["acrobatics", "dodge", "stealth", "operate", "Operate (Surface)"]),
        ("ws", ["parry"]),
        ("per", ["awareness"]),
        ("int", ["navigate", "medicae"]),
        ("fel", ["charm", "command", "deceive"]),
    ],
)
def test_each_skill_has_its_characteristic(characteristic, skills):
    gifted = pc(**{characteristic: 70})
    assert {tries(gifted, skill, roll=50).result.target_number for skill in skills} == {50}


def test_the_gm_may_pair_a_skill_with_another_characteristic():
    bully = pc(s=30, wp=55, skills={"intimidate": 10})
    assert tries(bully, "intimidate", using=Characteristic.WP, roll=50).result.target_number == 65


def test_a_skill_of_ones_own_must_be_on_the_sheet():
    assert tries(pc(int=42, skills={"juggling": 0}), "juggling", roll=50).result.target_number == 42
    with pytest.raises(Refused, match="neither a characteristic nor a skill of Vex"):
        tries(pc(), "juggling", roll=50)


def test_fate_adds_ten_before_the_roll():
    test = tries(pc(ag=45, fate=1), "ag", fate_bonus=True, roll=52)
    assert (test.verdict, test.character.fate) == ((55, "pass", 1), 0)


def test_fate_that_is_not_there_cannot_be_spent():
    with pytest.raises(Refused, match="no Infamy left"):
        tries(pc(), "ag", fate_bonus=True, roll=52, under=game("bc"))


def test_a_re_roll_stands_even_if_it_is_worse():
    test = tries(pc(ag=45, fate=3), "ag", roll=[50, 90], answers={"reroll": True})
    assert (test.verdict, test.character.fate) == ((45, "fail", 6), 2)
    assert test.asked == ["test", "reroll", "test"]


def test_fate_adds_a_degree_after_a_pass():
    test = tries(pc(ag=45, fate=1), "ag", roll=39, answers={"extra_degree": True})
    assert (test.verdict, test.character.fate) == ((45, "pass", 3), 0)


def test_fate_is_kept_unless_the_player_says():
    assert tries(pc(fate=1), "ag", roll=90).character.fate == 1


def test_a_bad_failure_that_the_gm_lets_pass_is_a_bare_pass():
    test = tries(pc(ag=45), "ag", roll=95, answers={"ruling.test.result": 1})
    assert test.verdict == (45, "pass", 1)
    assert "by the ruling of the GM" in test.log


def test_the_gm_may_change_the_degrees():
    assert tries(pc(ag=45), "ag", roll=39, answers={"ruling.test.degrees": 5}).verdict == (45, "pass", 5)
