import pytest

from rules.dice import D10, Dice
from rules.questions import THE_GM, Answer, How, Option, choose, overrule, roll, tick, together
from rules.record import Refused
from rules.replay import run
from rules.story import Line
from tests.rules.scenes import pc, rolled, so_far, waiting_for

VEX, ORLA = pc("Vex"), pc("Orla")


def throws(who):
    thrown = yield from roll("die", who, "Throw", D10)
    yield Line(f"{who} throws {thrown.total}.")
    return (yield from overrule("die", "The die", thrown.total, most=10))


def dicing():
    """Both throw at once, then the GM names a winner."""
    faces = yield from together([("vex", throws(VEX)), ("orla", throws(ORLA))])
    return faces, (yield from choose("winner", THE_GM, "Who won?", Option("vex", "V"), Option("orla", "O")))


def test_several_people_are_asked_at_once():
    assert waiting_for(so_far(dicing())) == [("vex.die#1", "vex"), ("orla.die#1", "orla")]


def test_they_answer_in_any_order_and_the_rest_waits_for_all():
    progress = so_far(dicing(), {"orla.die#1": rolled(4)})
    assert waiting_for(progress) == [("vex.die#1", "vex")]
    assert [line.text for line in progress.lines] == ["Orla throws 4."]
    assert not progress.finished


def test_outcomes_come_back_in_the_order_of_the_branches():
    answers = {"winner#1": Answer("vex"), "orla.die#1": rolled(4), "vex.die#1": rolled(9)}
    progress = so_far(dicing(), answers)
    assert progress.finished
    assert progress.outcome == ([9, 4], "vex")


def test_a_question_asked_twice_has_two_keys():
    def twice():
        return (yield from throws(VEX)), (yield from throws(VEX))

    assert waiting_for(so_far(twice(), {"die#1": rolled(3)})) == [("die#2", "vex")]


@pytest.mark.parametrize(
    "misfit", [rolled(11), rolled(3, 4), rolled(), Answer("dodge"), Answer(3), Answer(("3",))]
)
def test_a_stored_answer_that_no_longer_fits_is_asked_again(misfit):
    progress = so_far(throws(VEX), {"die#1": misfit})
    assert waiting_for(progress) == [("die#1", "vex")]
    assert progress.used == {}


def test_a_fresh_answer_that_does_not_fit_is_refused():
    with pytest.raises(Refused, match="A d10 cannot show 11"):
        run(throws(VEX), lambda asked: rolled(11))


def test_a_choice_that_is_not_on_offer_names_those_that_are():
    [asked] = so_far(dicing(), {"vex.die#1": rolled(9), "orla.die#1": rolled(4)}).waiting
    with pytest.raises(Refused, match="The choices are: vex, orla"):
        asked.question.read(Answer("nobody"))


def test_spare_answers_are_not_counted_as_used():
    assert list(so_far(throws(VEX), {"die#1": rolled(3), "die#2": rolled(4)}).used) == ["die#1"]


def test_a_ruling_is_open_to_the_gm_but_never_waited_for():
    progress = so_far(throws(VEX), {"die#1": rolled(3)})
    assert progress.outcome == 3
    assert [(asked.key, asked.question.seat) for asked in progress.rulings] == [("ruling.die#1", "gm")]


@pytest.mark.parametrize(("ruling", "result"), [(0, 0), (10, 10), (11, 3), (-1, 3), ("7", 3), (True, 3)])
def test_a_ruling_holds_if_it_is_a_number_in_range(ruling, result):
    assert so_far(throws(VEX), {"die#1": rolled(3), "ruling.die#1": Answer(ruling)}).outcome == result


def test_one_option_or_no_dice_is_not_asked():
    assert so_far(choose("only", VEX, "Which?", Option("this", "This"))).outcome == "this"
    assert so_far(roll("none", VEX, "Throw", Dice(0, 10))).outcome.total == 0


@pytest.mark.parametrize(("how", "typed"), [(How.TYPED, True), (How.ROLLED, False)])
def test_dice_remember_whether_they_were_typed(how, typed):
    assert so_far(roll("die", VEX, "Throw", D10), {"die#1": Answer((7,), how)}).outcome.typed is typed


@pytest.mark.parametrize(("ticked", "result"), [((), ()), (("b", "a", "b"), ("b", "a"))])
def test_a_checklist_takes_any_number_of_ticks_once_each(ticked, result):
    checklist = tick("list", THE_GM, "Which?", Option("a", "A"), Option("b", "B"))
    assert so_far(checklist, {"list#1": Answer(ticked)}).outcome == result
