"""The odds of attacks with random sets of the registered effects. `EXAMPLES=100` looks harder."""

import os
import random
from collections import defaultdict
from functools import partial

import pytest

from rules.d100.attack import fury
from rules.d100.attack.damage_dice import damage_pool
from rules.d100.attack.declaration import Aim, Attack, Band, Circumstance, Mode, Shot, blows_of, offers
from rules.d100.attack.hit import shelter_at
from rules.d100.attack.procedure import attack
from rules.d100.attack.reaction import reactions
from rules.d100.attack.striking import first_place
from rules.d100.attack.to_hit import attack_trial, hits_scored, modifiers_to_hit
from rules.d100.character.body import locations
from rules.d100.character.gear import Item
from rules.d100.character.weapon import Craftsmanship
from rules.d100.checks.trial import Result, judge, rerolled_by
from rules.d100.effects.registry import every_effect
from rules.d100.odds.attack import attack_odds, seen_in
from rules.d100.odds.midway import likely_choices
from rules.d100.odds.unrevealed import at_a_dummy, chance_to_hit, hits_expected
from rules.d100.ruleset import EffectKind
from rules.odds.sampling import Sampler
from rules.record import Refused
from tests.rules.odds.brute_force import assert_same_odds, brute_force, every_throw
from tests.rules.scenes import ALL_LINES, blade, elite, game, gun, pc, troop

EXAMPLES = int(os.environ.get("EXAMPLES", "2"))
OF_A_CHARACTER = (EffectKind.TALENT, EffectKind.TRAIT)
DICE_THAT_COUNT = {"damage", "extra_damage", "fury_damage", "jam", "field"}
NOT_FOR_AN_EFFECT = {"protection that changes as the hits land", "Tearing against a helpless target"}

pytestmark = pytest.mark.usefixtures("one_explosion")


def only_changes_numbers(effect):
    asks = any(step.__annotations__["return"].startswith("Procedure") for step in effect.steps)
    return effect.needs_test and not asks


def some(luck, line, kinds, most, *, asking=False):
    """Names as a sheet has them. With `asking`, one more may be of any sort."""
    known = [each for each in every_effect() if each.kind in kinds and line in each.lines]
    plain = [each for each in known if only_changes_numbers(each())]
    picked = luck.sample(plain, min(len(plain), luck.randint(0, most)))
    picked += [luck.choice(known)] if known and asking and luck.random() < 0.3 else []
    specialities = ("", " (Melee)", " (Ranged)", " (Daemons)")
    return tuple(
        f"{each.name}{luck.choice(specialities) if each.specialised else ''} ({luck.randint(1, 3)})"
        for each in picked
    )


def someone(luck, pick, kind, name, **sheet):
    scores = {score: luck.randint(20, 45) for score in ("ws", "bs", "s", "t", "ag", "wp", "per")}
    return kind(name, **scores, **sheet).but(
        talents=pick(OF_A_CHARACTER, 30),
        gear=tuple(map(Item, pick([EffectKind.GEAR], 1))),
        creature=luck.choice(["Daemon", "Xenos", ""]),
    )


def made_up(luck, line, dice):
    pick = partial(some, luck, line, asking=luck.random() < 0.4)
    house = [each.section for each in every_effect() if each.kind is EffectKind.HOUSE_RULE]
    melee = luck.random() < 0.5
    gun_class = {"class": luck.choice(["pistol", "basic", "heavy"])}
    weapon = (blade(dice) if melee else gun(dice, rof="S/2/2", **gun_class)).but(
        pen=luck.randint(0, 2),
        qualities=pick([EffectKind.QUALITY], 2),
        upgrades=pick([EffectKind.UPGRADE], 2),
        load="".join(pick([EffectKind.AMMUNITION], 1)[:1]),
        craftsmanship=luck.choice(list(Craftsmanship)),
    )
    body = {"armour": {"head": luck.randint(0, 2), "body": 2, "arms": 2, "legs": 2}}
    body |= {"wounds": luck.randint(4, 20), "weapons": [{"class": "melee"}], "reacts": "ask"}
    modes = [Mode.CHARGE, Mode.ALL_OUT] if melee else [Mode.SEMI, Mode.FULL]
    declared = Attack(
        rules=game(line, *luck.sample(house, 2)),
        attacker=someone(luck, pick, luck.choice([pc, troop]), "One", damage=luck.randint(0, 5), wounds=8),
        weapon=weapon,
        target=someone(luck, pick, luck.choice([pc, elite, troop]), "Other", **body),
        mode=luck.choice([Mode.SINGLE, Mode.CALLED, *modes]),
        aim=luck.choice(list(Aim)),
        band=luck.choice(list(Band)),
        ganging_up=luck.randint(1, 2),
        circumstances=frozenset(luck.sample(list(Circumstance), luck.randint(0, 1))),
    )
    try:
        declared = declared.but(using=frozenset(name for name in offers(declared) if luck.random() < 0.3))
        for blow in blows_of(declared):
            attack_trial(blow)
    except Refused:
        return made_up(luck, line, dice)
    return declared


def alike_throws(declared, asked):
    """One face of a test for all that end alike, and one throw of dice that cannot change the wounds."""
    question, rules = asked.question, declared.rules
    if question.kind in DICE_THAT_COUNT:
        return every_throw(asked)
    if question.kind == "attack":
        who, trial = declared.attacker, attack_trial(declared)
    elif question.kind == "confirm":
        who, trial = declared.attacker, fury.confirming(declared, attack_trial(declared))
    elif question.kind == "reaction":
        trials = reactions(declared).values()
        who, trial = declared.target, next(each for each in trials if each.label == question.prompt)
    else:
        return [((1,) * question.dice.count, 1.0)]
    trial, alike = trial.but(sum=question.sum), defaultdict(list)
    for face in range(1, 101):
        result, detail = judge(rules, who, trial, face), None
        if result.success and question.kind == "attack":
            places = locations(first_place(declared, face), 4)
            detail = result.degrees, *(shelter_at(declared, declared.target, at) for at in places)
        elif result.success and question.kind == "reaction":
            detail = min(result.degrees, 4)
        alike[result.success, result.jammed, not rerolled_by(trial, result), detail].append(face)
    return [((faces[0],), len(faces) / 100) for faces in alike.values()]


def assert_matches_brute_force(declared, given=None):
    choices = likely_choices(declared)
    found = attack_odds(declared, choices, Sampler(random.Random(1).random, 3), given=given)
    if found.runs:
        numbers = all(map(only_changes_numbers, (*declared.effects.all, *declared.target_effects.all)))
        if numbers and len(blows_of(declared)) == 1:
            assert found.why_sampled in NOT_FOR_AN_EFFECT
    else:
        see, throws = partial(seen_in, declared), partial(alike_throws, declared)
        assert_same_odds(found, brute_force(lambda: attack(declared, given=given), choices, see, throws))


@pytest.mark.parametrize("seed", range(EXAMPLES))
@pytest.mark.parametrize("line", ALL_LINES)
def test_the_test_the_reaction_and_protection(line, seed):
    assert_matches_brute_force(made_up(random.Random(f"{line} {seed}"), line, "11"))


@pytest.mark.parametrize("seed", range(EXAMPLES))
@pytest.mark.parametrize("line", ALL_LINES)
def test_the_damage_dice(line, seed):
    luck = random.Random(f"dice {line} {seed}")
    while True:
        declared, given = made_up(luck, line, "1d10+3"), Result(50, luck.randint(1, 50), True, 3)
        declared = declared.but(target=declared.target.suffering("stunned"))
        pool = damage_pool(shot := Shot(declared, given))
        if hits_scored(shot) * (pool.kept + pool.dropped + pool.calm_d10s) <= 2:
            return assert_matches_brute_force(declared, given)


@pytest.mark.parametrize("line", ALL_LINES)
def test_odds_against_an_unrevealed_npc_tell_no_more_than_the_sum_to_hit(line):
    def figures(declared):
        bare = at_a_dummy(declared)
        rolled = attack_odds(bare, likely_choices(bare), Sampler(random.Random(1).random, 3))
        return chance_to_hit(declared), hits_expected(declared), rolled

    luck = random.Random(line)
    secret = (each for each in every_effect() if each.name != "Horde")  # which anyone can see
    talents = tuple(each.name for each in secret if each.kind in OF_A_CHARACTER)
    for _ in range(EXAMPLES):
        declared = made_up(luck, line, "1d10").but(target=elite())
        veteran = declared.but(target=elite().but(talents=talents))
        shown = sum(term.value for term in modifiers_to_hit(veteran))
        shown -= sum(term.value for term in modifiers_to_hit(declared))
        assert figures(veteran) == figures(declared.but(modifier=shown))
