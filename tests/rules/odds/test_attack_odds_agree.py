"""Exact odds of made-up attacks, against the real procedure and against icepool."""

import random
from collections import defaultdict
from functools import partial

import pytest

from rules.cases.d100 import read_setup
from rules.d100.attack.declaration import Aim, Attack, Mode
from rules.d100.attack.procedure import attack
from rules.d100.attack.to_hit import attack_trial
from rules.d100.character.body import first_location
from rules.d100.character.comrades import form_unit
from rules.d100.character.profile import Comrade, Part
from rules.d100.checks.trial import Result, judge
from rules.d100.house_rules import Switch
from rules.d100.odds.attack import attack_odds, sampled_odds, seen_in
from rules.odds.sampling import Sampler
from tests.rules.odds import icepool_attack
from tests.rules.odds.brute_force import assert_same_odds, brute_force, every_throw
from tests.rules.scenes import ALL_LINES, blade, elite, game, gun, pc, troop

QUALITIES = (
    "Proven (3)",
    "Primitive",
    "Primitive (7)",
    "Vengeful (9)",
    "Razor Sharp",
    "Felling (1)",
    "Lance",
)
FATE = ("reroll", "extra_degree", "reaction_reroll", "reaction_extra_degree")
FIELD = {"name": "field", "kind": "force_field", "rating": 30}
NEVER_SAMPLES = Sampler(random.random, 1)


def made_up(luck, damage, *qualities, melee=False, rof="S/2/2", most_wounds=14):
    """An attack with something of everything, and standing choices for it."""
    switches = list(Switch) if luck.random() < 0.5 else luck.sample(list(Switch), 5)
    rules = game(luck.choice(ALL_LINES), *switches)
    kind = luck.choice([pc, troop])
    attacker = kind("One", bs=luck.randint(15, 60), ws=luck.randint(15, 50), fate=luck.randint(0, 1))
    assist = Switch.PC_ASSIST if kind is pc else Switch.MOOK_ASSIST
    target = luck.choice([pc, troop, troop, elite])(
        "Other",
        armour={part: luck.randint(0, 5) for part in ("head", "body", "arms", "legs")} | {"left_arm": 6},
        unnatural={"t": luck.choice([0, 0, 2])},
        ag=luck.randint(20, 50),
        wounds=luck.randint(1, most_wounds),
        fate=luck.randint(0, 1),
        weapons=[{"class": "melee"}],
        reacts=luck.choice(["ask", "ask", "always", "never"]),
    )
    if rules.uses(Switch.COMRADES) and not target.is_pc and luck.random() < 0.6:
        comrades = [
            Comrade(troop(wounds=luck.randint(1, 6)), "Flagellant") for _ in range(luck.randint(1, 2))
        ]
        target = form_unit(rules, target.but(t=20 + luck.randint(0, 9) * (luck.random() < 0.2)), comrades)
    written = (
        f"{damage}{luck.randint(-1, 5):+}" if damage else "8",
        *qualities,
        *luck.sample(QUALITIES, luck.randint(0, 2)),
    )
    declared = Attack(
        rules=rules,
        attacker=attacker,
        weapon=blade(*written) if melee else gun(*written, rof=rof, pen=luck.randint(0, 3)),
        target=target,
        mode=luck.choice([Mode.CHARGE, Mode.CALLED] if melee else [Mode.SEMI, Mode.FULL]),
        aim=luck.choice(list(Aim)),
        helpers=(kind("Helper"),) if assist in switches and luck.random() < 0.5 else (),
        cover=luck.choice([0, 2]),
        uncovered=frozenset({Part.HEAD}),
    )
    choices = {name: luck.choice(["yes", "yes", "no"]) for name in ("swap_die", *FATE)}
    react = luck.choice(["dodge", "parry", "none"])
    return declared, choices | {"react": react, "fury": luck.choice(["mook", "righteous"])}


def assert_matches_the_procedure(declared, choices, given=None):
    def classes(asked):
        """One d100 face for all that count alike, and one throw of dice that cannot change the wounds."""
        question = asked.question
        if question.kind in {"critical", "fury_effect"}:
            return [((1,) * question.dice.count, 1.0)]
        if question.sum is None:
            return every_throw(asked)
        trial, alike = attack_trial(declared), defaultdict(list)
        if question.kind != "attack":
            trial = trial.but(sum=question.sum, jams_from=101)
        for face in range(1, 101):
            result = judge(declared.rules, declared.attacker, trial, face)
            degrees = result.degrees if question.kind == "attack" else min(result.degrees, 3)
            place = question.kind == "attack" and first_location(face)
            detail = result.success and question.kind != "confirm" and (degrees, place)
            alike[result.success, result.jammed, detail].append(face)
        return [((faces[0],), len(faces) / 100) for faces in alike.values()]

    found = attack_odds(declared, choices, NEVER_SAMPLES, given=given)
    if found.runs:
        assert declared.target.comrades
        assert found.why_sampled == "protection that changes as the hits land"
    else:
        true = brute_force(
            lambda: attack(declared, given=given), choices, partial(seen_in, declared), classes
        )
        assert_same_odds(found, true)


def rolled(luck):
    return Result(50, luck.randint(1, 50), success=True, degrees=luck.randint(3, 7))


def undefended(declared):
    return declared.but(target=declared.target.suffering("stunned"))


@pytest.mark.parametrize("seed", range(6))
def test_tests_fate_reactions_and_locations_match_brute_force(seed):
    assert_matches_the_procedure(*made_up(random.Random(seed), "", melee=seed % 3 == 0))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("one_explosion")
def test_furies_and_the_swap_in_a_burst_match_brute_force(seed):
    luck = random.Random(seed)
    declared, choices = made_up(luck, "1d10")
    assert_matches_the_procedure(undefended(declared), choices, rolled(luck))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.usefixtures("one_explosion")
def test_several_dice_a_hit_match_brute_force(seed):
    luck = random.Random(seed)
    damage, quality = [("1d10", "Tearing"), ("1d3", "Accurate"), ("3d3", "Tearing"), ("2d10", "Reliable")][
        seed % 4
    ]
    declared, choices = made_up(luck, damage, quality)
    declared = undefended(declared).but(mode=Mode.SINGLE, aim=Aim.HALF)
    assert_matches_the_procedure(declared, choices, rolled(luck).but(degrees=3))


@pytest.mark.parametrize("seed", range(8))
def test_long_bursts_agree_with_sampling(seed):
    luck = random.Random(seed)
    declared, choices = made_up(luck, "1d10", "Tearing", rof="S/3/6", most_wounds=30)
    declared = declared.but(target=elite(gear=[FIELD])) if seed % 4 == 0 else declared
    found = attack_odds(declared, choices, Sampler(luck.random, 300))
    played = sampled_odds(declared, choices, Sampler(luck.random, 300), None, "")
    assert found.mean == pytest.approx(played.mean, abs=2 * played.mean_margin + 0.05)
    for event, chance in played.chances.items():
        assert found.chances[event] == pytest.approx(chance, abs=2 * played.margin(chance))


@pytest.mark.parametrize("seed", range(20))
def test_a_troops_fire_agrees_with_icepool(seed):
    luck = random.Random(seed)
    setup = {
        "attacker": {"kind": "troop", "bs": luck.randint(15, 100)},
        "weapon": {
            "rof": "S/3/6",
            "damage": f"{luck.randint(1, 2)}d{luck.choice([5, 10])}+{luck.randint(0, 6)}",
            "pen": luck.randint(0, 4),
            "qualities": luck.choice([[], ["Tearing"]]),
        },
        "target": {"t": luck.randint(20, 50)},
        "mode": luck.choice(["single", "semi", "full"]),
        "cover": luck.randint(0, 8),
    }
    found, true = attack_odds(read_setup(setup, Attack), {}, NEVER_SAMPLES), icepool_attack.attack(setup)
    padded = [*found.distribution, *[0] * (max(true) + 1 - len(found.distribution))]
    assert padded == pytest.approx([true.get(wounds, 0) for wounds in range(len(padded))], abs=1e-12)
