from hypothesis import given, settings
from hypothesis import strategies as st

from rules.turn_order import Place, Turn


def order(keys, *, down="", hidden=""):
    return [Place(key, able=key not in down, hidden=key in hidden) for key in keys]


def turn_of(key, places):
    turn = Turn(1).now(places)
    while turn.acting != key:
        turn = turn.next(places)
    return turn


def steps(turn, places, count, *, for_players=False):
    """The marker over the next turns, starting with this one: "1a 1b 2a"."""
    marks = []
    for _ in range(count):
        shown = turn.as_players_see_it(places) if for_players else turn.now(places)
        marks.append(f"{shown.round}{shown.acting}")
        turn = turn.next(places)
    return " ".join(marks)


def test_nobody_acts_before_initiative():
    assert Turn().next(order("abc")) == Turn(0, None)


def test_turns_go_round_and_skip_the_fallen():
    assert steps(Turn(1), order("abc", down="b"), 5) == "1a 1c 2a 2c 3a"


def test_with_everyone_down_the_round_stands_still():
    assert steps(turn_of("a", order("ab")), order("ab", down="ab"), 2) == "1None 1None"


def test_the_marker_rests_while_the_hidden_third_of_five_acts():
    places = order("abcde", hidden="c")
    assert steps(Turn(1), places, 6) == "1a 1b 1c 1d 1e 2a"
    assert steps(Turn(1), places, 6, for_players=True) == "1a 1b 1b 1d 1e 2a"


def test_a_hidden_first_does_not_give_away_the_new_round():
    assert steps(Turn(1), order("abc", hidden="a"), 5, for_players=True) == "1b 1b 1c 1c 2b"


def test_players_are_not_told_who_has_acted():
    places = order("abc", hidden="a")
    assert turn_of("c", places).as_players_see_it(places).done == ()


def test_killing_or_removing_whoever_acts_passes_the_turn_on():
    turn = turn_of("b", order("abcd"))
    assert steps(turn, order("abcd", down="b"), 4) == steps(turn, order("acd"), 4) == "1c 1d 2a 2c"


def test_removing_the_last_in_their_turn_starts_the_next_round():
    assert steps(turn_of("c", order("abc")), order("ab"), 3) == "2a 2b 3a"


def test_removing_someone_who_has_acted_changes_nothing():
    assert steps(turn_of("c", order("abcd")), order("bcd"), 3) == "1c 1d 2b"


def test_falling_in_your_own_turn_and_getting_up_earns_no_second_one():
    turn = turn_of("a", order("abc")).now(order("abc", down="a"))
    assert steps(turn, order("abc"), 3) == "1b 1c 2a"


def test_a_newcomer_acts_this_round_only_if_their_place_is_still_to_come():
    places = order("xabyc")
    turn = turn_of("b", order("abc")).joined_by(["x", "y"], places)
    assert steps(turn, places, 5) == "1b 1y 1c 2x 2a"


def test_a_newcomer_does_not_move_a_resting_marker():
    places = order("xabc", hidden="b")
    turn = turn_of("b", order("abc", hidden="b")).joined_by(["x"], places)
    assert steps(turn, places, 3, for_players=True) == "1a 1c 2x"


def test_changing_initiative_neither_repeats_nor_skips_a_turn():
    assert steps(turn_of("b", order("abcd")), order("dbca"), 4) == "1b 1d 1c 2d"


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.permutations("abcde"), st.sets(st.sampled_from("cde"))), min_size=20, max_size=20)
)
def test_whatever_happens_nobody_acts_twice_a_round_and_the_able_act_once(upheavals):
    turn, acted = Turn(1, "a"), {}
    for keys, down in upheavals:
        acted.setdefault(turn.round, []).append(turn.acting)
        places = order(keys, down=down)
        turn = turn.now(places) if turn.acting in down else turn.next(places)
    assert list(acted) == list(range(1, len(acted) + 1))
    for number, keys in acted.items():
        assert len(keys) == len(set(keys))
        assert number == turn.round or {"a", "b"} <= set(keys)
