import json
from random import Random

import pytest
from pytest import approx

from campaign.hosting.command.resolve import odds as command
from rules.cases.odds import odds_of
from rules.odds.sampling import Sampler
from tests.rules.odds.four_questions import CHASE, MOB, QUESTIONS, RIFLES


def odds(procedure, setup, answers=None):
    case = {"procedure": procedure, "setup": setup, "answers": answers or {}}
    return odds_of(case, Sampler(Random(0).random, 100), lambda: 0)


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_four_questions_are_exact(name):
    case, known = QUESTIONS[name]
    result = odds(**case)
    figures = result | result["distribution"]
    assert result["exact"]
    assert {key: figures[key] for key in known} == approx(known, abs=1e-9)


def test_a_choice_comes_from_the_answers_and_a_roll_is_ignored():
    setup = {"character": {"wp": 40, "fate": 1, "fate_threshold": 1}, "test": "wp"}
    assert odds("test", setup, {"test": [99, 1]})["pass"] == approx(0.4)
    assert odds("test", setup, {"reroll": True})["pass"] == approx(0.4 + 0.6 * 0.4)


def test_fate_that_is_not_there_cannot_be_spent():
    assert "refused" in odds("test", {"test": "wp", "fate_bonus": True})


def test_attacks_in_a_row_follow_the_pattern_of_wounds():
    """Half miss; 9 in 20 hit, for 1 and then 2; a natural 20 adds 1."""
    setup = {"attacks": 2, "attacker": {"ability_bonus": 1}, "target": {"level": 9, "ac": 9}}
    assert odds("skirmish_attack", setup)["distribution"] == approx(
        {"0": 0.25, "1": 0.45, "2": 0.05, "3": 0.45**2, "4": 2 * 0.45 * 0.05, "5": 0.05**2}
    )


def test_an_evasion_volley_kills_no_more_than_it_has_shots():
    result = odds("evasion_volley", {"shots": 2, "bs": 3, "s": 3, "target": {"models": 5, "evasion": 3}})
    assert list(result["distribution"]) == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("case", "why"),
    [
        (("fear", {}), "no odds for “fear”"),
        (("attack", {"weapon": {"dmg": 1}}), "malformed"),
        (("attack", {"weapon": {}}, {"react": "dogde"}), "dodge, parry, none"),
        (("chase", CHASE["setup"], {"quarry.aid": ["route", "none"]}), "one value"),
        (("skirmish_attack", {"attacks": 51}), "at most 50"),
    ],
)
def test_refusals(case, why):
    assert why in odds(*case)["refused"]


def test_the_command_says_what_it_sampled_and_a_seed_repeats_it(tmp_path, capsys):
    mixed = [MOB | {"count": 3}, {"id": "chief", "name": "Chief", "t": 5, "w": 2, "character": True}]
    volley = {"procedure": "volley", "setup": {"shooters": [RIFLES | {"shots": 8}], "models": mixed}}
    (file := tmp_path / "odds.json").write_text(json.dumps([volley, {}]))

    def printed(seed):
        assert command([str(file), "--seed", seed, "--runs", "60"]) == 2
        result, _ = json.loads(capsys.readouterr().out)
        assert result.pop("elapsed_ms") > 0
        return result

    first = printed("7")
    assert first == printed("7")
    assert first["distribution"] != printed("8")["distribution"]
    assert not first["exact"]
    assert (first["sampled"]["runs"], first["sampled"]["seed"]) == (60, 7)
    assert first["sampled"]["why"]
    assert 0.05 < first["sampled"]["margin"] < 0.15
