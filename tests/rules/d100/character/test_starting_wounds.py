import pytest

from rules.d100.character.starting_wounds import adversary_wounds, check_talents, grow_wounds, starting_wounds
from rules.record import Refused
from tests.rules.scenes import DH2, elite, game, pc, play

CRUSADE, ADVERSARIES = game("bc", "starting_wounds"), game("dh2", "adversary_wounds")


def starts(who, line, die, background=0):
    who = play(starting_wounds(game(line, "starting_wounds"), who, background), wounds=die).outcome
    return who.wounds, who.wounds_capped


@pytest.mark.parametrize(
    ("who", "line", "background", "least", "most"),
    [
        (pc("Ratling", t=35, size=3), "ow", -1, 9, 13),
        (pc("Apostate", t=30), "bc", 0, 16, 20),
        (pc("Ogryn", t=50, unnatural={"t": 2}, size=5), "ow", 2, 29, 33),
        (pc("Space Wolf", t=50, unnatural={"t": 2}, size=5, space_marine=True), "dw", 0, 30, 34),
    ],
    ids=str,
)
def test_the_four_worked_characters(who, line, background, least, most):
    assert starts(who, line, 1, background) == (least, False)
    assert starts(who, line, 5, background) == (most, False)


def test_an_average_character_who_would_have_29_stops_at_25():
    assert starts(pc(t=55), "dh2", 5, background=3) == (25, True)


def test_reaching_the_ceiling_exactly_is_not_being_held_to_it():
    assert starts(pc(t=55), "dh2", 4) == (25, False)


@pytest.mark.parametrize(
    ("build", "ceiling"), [({"size": 3}, 20), ({"size": 5}, 40), ({"space_marine": True}, 50)]
)
def test_each_build_has_its_ceiling(build, ceiling):
    assert starts(pc(t=90, **build), "dh2", 5, background=20) == (ceiling, True)


def test_a_ceiling_is_a_campaign_setting():
    rules = game("dh2", "starting_wounds", average_ceiling=30)
    assert play(starting_wounds(rules, pc(t=55), 3), wounds=5).outcome.wounds == 29


def advanced(who, under=CRUSADE, **changes):
    return grow_wounds(under, who, who.but(**changes))


@pytest.mark.parametrize(
    ("before", "after", "wounds", "nurgle"), [(38, 43, 21, 1), (33, 38, 18, 0), (38, 50, 24, 1)]
)
def test_each_new_point_of_toughness_bonus_adds_three_and_pleases_nurgle(before, after, wounds, nurgle):
    grown = advanced(pc(t=before, wounds=18), t=after)
    assert (grown.wounds, grown.nurgle_advances) == (wounds, nurgle)


def test_nurgle_counts_only_in_black_crusade():
    grown = advanced(pc(t=38, wounds=18), game("ow", "starting_wounds"), t=43)
    assert (grown.wounds, grown.nurgle_advances) == (21, 0)


def test_a_point_of_unnatural_toughness_adds_one():
    assert (
        advanced(pc(t=45, unnatural={"t": 4}, wounds=32, space_marine=True), unnatural={"t": 5}).wounds == 33
    )


def test_growth_stops_at_the_ceiling():
    grown = advanced(pc(t=38, wounds=24), t=43)
    assert (grown.wounds, grown.wounds_capped) == (25, True)


def test_damaged_toughness_costs_no_wounds_and_earns_none_by_recovering():
    sick = advanced(pc(t=43, wounds=18), t=28)
    well = advanced(sick, t=43)
    assert (sick.wounds, well.wounds, advanced(well, t=50).wounds) == (18, 18, 21)


def test_sound_constitution_is_not_for_sale():
    hardy = pc(talents=["sound constitution"])
    check_talents(DH2, hardy)
    with pytest.raises(Refused, match="Sound Constitution cannot be bought"):
        check_talents(CRUSADE, hardy)


def test_an_adversary_of_14_wounds_at_every_size():
    raised = [adversary_wounds(ADVERSARIES, elite(wounds=14, size=size)).wounds for size in range(1, 11)]
    assert raised == [14, 14, 11, 17, 20, 26, 38, 62, 110, 206]


def test_a_weedy_adversary_keeps_one_wound():
    assert adversary_wounds(ADVERSARIES, elite(wounds=2, size=3)).wounds == 1


def test_an_adversary_is_raised_only_once():
    twice = adversary_wounds(ADVERSARIES, adversary_wounds(ADVERSARIES, elite(wounds=14)))
    assert (twice.wounds, twice.printed_wounds) == (17, 14)


@pytest.mark.parametrize(
    "who", [pc(), elite(talents=["Horde"]), elite(traits=["Horde"]), elite(traits=["horde (Magnitude 30)"])]
)
def test_pcs_and_hordes_are_never_raised(who):
    with pytest.raises(Refused, match="never raised"):
        adversary_wounds(ADVERSARIES, who)


def test_with_the_switches_off_wounds_stay_as_printed():
    assert advanced(pc(t=38, wounds=18), DH2, t=43).wounds == 18
    with pytest.raises(Refused, match="switched off"):
        play(starting_wounds(DH2, pc()), wounds=3)
    with pytest.raises(Refused, match="switched off"):
        adversary_wounds(DH2, elite())
