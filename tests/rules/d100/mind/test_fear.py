from rules.cases import resolve

DAEMONS = [{"kind": "imp", "fear": 2}, {"kind": "prince", "fear": 4}, {"kind": "Imp", "fear": 2}]


def fear(*dice, house_rules=("fear_once",), **setup):
    setup = {"house_rules": house_rules, "character": {"wp": 40}, "creatures": DAEMONS} | setup
    return resolve({"procedure": "fear", "setup": setup, "answers": {"test": list(dice)}})


def taken(result):
    return [(each["kind"], each["target_number"], each["success"]) for each in result["tests"]]


def test_three_daemons_of_two_kinds_make_two_tests_the_worst_first():
    assert taken(fear(25, 25)) == [("prince", 10, False), ("imp", 30, True)]


def test_a_kind_already_faced_or_not_frightening_asks_nothing():
    assert taken(fear(25, faced=["imp"])) == [("prince", 10, False)]
    assert taken(fear(creatures=[{"kind": "rat", "fear": 0}])) == []


def test_without_the_house_rule_one_test_against_the_worst_faces_them_all():
    result = fear(25, house_rules=())
    assert taken(result) == [("prince", 10, False)]
    assert result["character"]["fears_faced"] == ["prince", "imp"]


def test_every_line_counts_degrees_as_dark_heresy_2_does():
    result = fear(25, faced=["imp"], line="dh1")
    assert result["tests"][0]["degrees"] == 2
    assert "Fear counts degrees as Dark Heresy 2 does." in result["log"]


def test_there_is_no_fear_5():
    assert "<= 4" in fear(creatures=[{"kind": "god", "fear": 5}])["refused"]
