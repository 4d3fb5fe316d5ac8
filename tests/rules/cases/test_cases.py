import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.cases import resolve
from rules.cases.reading import results_of
from rules.d100.attack.declaration import Attack
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import Weapon
from rules.d100.editions import Edition


def shot(answers=None, **setup):
    """BS 40 and a single shot need 50. A die of 5 is 8 damage, and 5 wounds past TB 3."""
    usual = {
        "attacker": {"bs": 40},
        "weapon": {"damage": "1d10+3", "rof": "S/3/10"},
        "target": {"wounds": 30},
    }
    return {
        "procedure": "attack",
        "setup": usual | setup,
        "answers": {"attack": 44, "damage": 5} | (answers or {}),
    }


def part_of(result, shape):
    if isinstance(shape, dict):
        return {key: part_of(result[key], inner) for key, inner in shape.items()}
    return result


def case_of(procedure, answers, **setup):
    return {"procedure": procedure, "setup": setup, "answers": answers}


ONE_OF_EACH = [
    (shot(), {"target_number": 50, "ammo": None, "wounds": 5, "target": {"wounds_left": 25, "dead": False}}),
    (case_of("test", {"test": 39}, character={"ag": 45}, test="ag"), {"success": True, "degrees": 2}),
    (
        case_of(
            "burn_fate",
            {"aftermath": "withdrawn"},
            house_rules=["fate_aftermaths"],
            character={"fate_threshold": 2},
        ),
        {"character": {"fate_threshold": 1, "withdrawn": True, "targetable": False, "unconscious": False}},
    ),
    (
        case_of(
            "starting_wounds", {"wounds": 2}, house_rules=["starting_wounds"], space_marine=True, background=1
        ),
        {"wounds": 9 + 2 + 3 + 1 + 6, "capped": False},
    ),
    (
        case_of("grow_wounds", {}, line="bc", house_rules=["starting_wounds"], toughness=40, unnatural=2),
        {"wounds": 10 + 3 + 2, "capped": False, "nurgle_advances": 1},
    ),
    (
        case_of("adversary_wounds", {}, house_rules=["adversary_wounds"], character={"kind": "troop"}),
        {"wounds": 13},
    ),
]


@pytest.mark.parametrize(("case", "expected"), ONE_OF_EACH)
def test_each_procedure_reports(case, expected):
    assert part_of(resolve(case), expected) == expected


def test_a_list_is_used_in_order_and_spares_are_ignored():
    result = resolve(shot({"attack": 24, "damage": [4, 6, 9], "unheard_of": 1}, mode="semi"))
    assert [hit["damage"] for hit in result["hits"]] == [7, 9]


def test_helpers_may_be_a_count():
    result = resolve(shot(attacker={"kind": "troop"}, helpers=2, house_rules=["mook_assist"]))
    assert (result["target_number"], result["wounds"]) == (50, 7)


def test_the_target_keeps_its_cover_unless_the_setup_gives_another():
    assert resolve(shot(target={"cover": 4}))["wounds"] == 1
    assert resolve(shot(target={"cover": 4}, cover=0))["wounds"] == 5


def test_null_is_the_same_as_leaving_it_out():
    assert resolve(shot({"react": [None]}, line=None, house_rules=None, aim=None)) == resolve(shot())


def test_a_dotted_key_falls_back_to_its_beginning():
    assert resolve(shot({"ruling.attack": [1, 7]}))["degrees"] == 7


def test_endless_tens_still_end():
    result = resolve(shot({"attack": 34, "damage": 10, "confirm": 1, "fury_damage": 10}, line="dh1"))
    assert result["target"]["dead"]


@pytest.mark.parametrize(
    ("case", "why"),
    [
        (7, "Expected `object`"),
        ({}, "procedure"),
        ({"procedure": "duel"}, "no procedure called “duel”"),
        (shot(line="dh3"), "no line called “dh3”"),
        (shot(house_rules=["mook_asist"]), "mook_asist"),
        (shot(rules={"line": "dh1"}), "in the setup itself"),
        (shot(changes={"half_ame": 5}), "half_ame"),
        (shot(distanse=30), "distanse"),
        (shot(attacker={"bs": "40"}), "attacker.bs"),
        (shot(weapon={"damage": "lots"}), "write it like 1d10+3"),
        (shot(helpers=10**9), "a count from 0 to 99"),
        (shot({"damage": []}), "The roll “damage” is missing"),
        (shot({"damage": True}), "whole numbers"),
        (shot({"react": "duck"}), "The choices are: dodge, none"),
        (shot({"ruling.wounds": True}), "give a whole number"),
    ],
)
def test_a_bad_case_is_refused_by_name(case, why):
    result = resolve(case)
    assert list(result) == ["refused"]
    assert why in result["refused"]


def test_one_refusal_does_not_stop_a_list():
    results, refused = results_of(json.dumps([shot(), {}, shot()]).encode(), resolve)
    assert refused
    assert [result.get("wounds") for result in results] == [5, None, 5]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(encoding):
    text = json.dumps(shot(target={"name": "Zoë"}), ensure_ascii=False, indent=2).replace("\n", "\r\n")
    result, _ = results_of(text.encode(encoding), resolve)
    assert result["target"]["name"] == "Zoë"


@pytest.mark.parametrize(
    "data", [b"", b"{", b"\x81\x8d", b"\xff\xfe\x00", pytest.param(b"[" * 100_000, id="deep")]
)
def test_a_file_that_is_not_json_is_refused(data):
    result, refused = results_of(data, resolve)
    assert refused
    assert "not JSON" in result["refused"]


def test_a_slip_in_the_json_is_found_by_its_line():
    result, _ = results_of(b'{\n "procedure": "test",\n // a note\n "setup": {}\n}', resolve)
    assert "on line 3" in result["refused"]


WORDS = st.sampled_from(
    ["", "dh1", "full", "troop", "melee", "dodge", "stunned", "dead", "t", "0d2", "Tearing", "⟧"]
)
SCALARS = st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | WORDS
JUNK = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(WORDS, SCALARS, max_size=2)
PLACES = [
    *((key,) for key in ("procedure", "setup", "answers")),
    *(
        ("setup", key)
        for key in (*Attack.__struct_encode_fields__, "line", "house_rules", "test", "toughness")
    ),
    *(
        ("setup", who, key)
        for who in ("attacker", "target", "character")
        for key in Profile.__struct_encode_fields__
    ),
    *(("setup", "weapon", key) for key in Weapon.__struct_encode_fields__),
    *(("setup", "changes", key) for key in Edition.__struct_encode_fields__),
    *(
        ("answers", key)
        for key in ("attack", "damage", "react", "aftermath", "ruling", "ruling.hits", "ruling.location")
    ),
]


def spoiled(data, place, junk):
    key, *deeper = place
    return data | {key: spoiled(data.get(key, {}), deeper, junk) if deeper else junk}


@settings(derandomize=True, deadline=None, max_examples=600, database=None)
@given(st.just(shot()) | st.sampled_from([case for case, _ in ONE_OF_EACH]), st.sampled_from(PLACES), JUNK)
def test_junk_anywhere_gives_a_result_or_a_refusal(case, place, junk):
    result, refused = results_of(json.dumps(spoiled(case, place, junk)).encode(), resolve)
    assert list(result) == ["refused"] if refused else "log" in result


@pytest.mark.parametrize("spent", [{"reacted_in": 2}, {"uses": {"reaction": {"round": 2}}}])
def test_a_use_may_be_written_short_and_is_reported_both_ways(spent):
    target = {"wounds": 30, "skills": {"dodge": 0}, "reacts": "always"} | spent
    result = resolve(shot(round=2, target=target))
    assert (result["wounds"], result["target"]["reacted_in"]) == (5, 2)
    assert (result["attacker"]["halves_used"], result["attacker"]["uses"]["attack"]["round"]) == (1, 2)
