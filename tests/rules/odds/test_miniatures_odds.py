"""Each game's exact odds, against every throw of its real procedure and against icepool."""

import random
from math import comb

import icepool
import pytest

from rules.allocation import odds as allocation
from rules.allocation.forces import Cover, Fire, Model, Volley
from rules.allocation.morale import must_test
from rules.allocation.volley import volley
from rules.cases import evasion as evasion_cases
from rules.cases.allocation import read_volley
from rules.evasion import odds as evasion
from rules.evasion import volley as evading
from rules.evasion.units import UnderFire, Weapon
from rules.odds.sampling import Sampler
from rules.ogres.attack import Attack, attack
from rules.ogres.figure import Figure, Role, State, Stats
from rules.ogres.harm import Stakes
from rules.ogres.odds import attack_odds
from rules.record import Refused
from tests.rules.odds.brute_force import assert_same_odds, brute_force
from tests.rules.odds.icepool_volley import volley_casualties

RIFLES = Fire("rifle", s=4, bs=4, shots=6)


def sampler(runs=300):
    return Sampler(random.Random(1).random, runs)


def by_successes(asked):
    """One throw of a pool for each number of its dice that succeed."""
    count, needs = asked.question.dice.count, asked.question.needs
    chance = (7 - needs) / 6
    return [
        ((needs,) * k + (needs - 1,) * (count - k), comb(count, k) * chance**k * (1 - chance) ** (count - k))
        for k in range(count + 1)
    ]


def unit(size, **numbers):
    return tuple(Model(f"m{n}", "Raider", **{"t": 4} | numbers) for n in range(size))


def small_volley(luck):
    numbers = {"t": luck.randint(2, 4), "w": luck.randint(1, 3), "save": luck.choice([None, 3, 5])}
    models = list(unit(luck.randint(1, 3), invulnerable=luck.choice([None, None, 5]), **numbers))
    covers = luck.sample(list(Cover), luck.randint(1, 3))
    models = [model.but(cover=luck.choice(covers)) for model in models]
    models[-1] = models[-1].but(taken=luck.randrange(numbers["w"]))
    reaches = luck.choice([None, None, tuple(model.id for model in models[:2])])
    weapons = [Fire(name, luck.randint(2, 8), ap=luck.choice([None, 4]), reaches=reaches) for name in "ab"]
    shooters = [
        luck.choice(weapons).but(
            bs=luck.randint(1, 8),
            twin_linked=luck.random() < 0.3,
            snap=luck.random() < 0.2,
            **{luck.choice(["shots", "shots", "hits"]): dice},
        )
        for dice in luck.choice([(3,), (2, 2), (1, 2), (1, 1, 1)])
    ]
    return Volley(tuple(shooters), tuple(models), every_hit=luck.random() < 0.5)


@pytest.mark.parametrize("seed", range(60))
def test_hit_allocation_agrees_with_every_throw(seed):
    setup = small_volley(random.Random(seed))

    def see(tallies):
        size, lost = len(setup.models), len(tallies.removed)
        return lost, {"wiped_out": lost == size, "morale_test": must_test(size, size - lost)}

    true = brute_force(lambda: volley(setup), {}, see, by_successes)
    assert_same_odds(allocation.volley_odds(setup, {}, sampler()), true)


@pytest.mark.parametrize("seed", range(25))
def test_hit_allocation_agrees_with_icepool(seed):
    luck = random.Random(seed)
    shooters = [
        {"weapon": name, "twin_linked": luck.random() < 0.3}
        | {key: luck.randint(1, most) for key, most in {"bs": 10, "shots": 15, "s": 10, "ap": 6}.items()}
        for name in "abc"[: luck.randint(1, 3)]
    ]
    models = {
        "id": "m",
        "name": "Raider",
        "save": luck.randint(2, 6),
        "cover": luck.choice(list(Cover)),
    }
    models |= {key: luck.randint(1, most) for key, most in {"t": 6, "w": 3, "count": 10}.items()}
    case = {"shooters": shooters, "models": [models]}
    found, true = allocation.volley_odds(read_volley(case), {}, sampler()), volley_casualties(case)
    assert found.distribution == pytest.approx([true.get(lost, 0) for lost in range(models["count"] + 1)])


def test_kills_of_two_wound_models_are_not_half_the_wounds():
    """Three hits that wound on 4+: two or more do so half the time, and the third is never a kill."""
    setup = Volley((Fire("blast", s=4, hits=3),), unit(5, w=2))
    odds = allocation.volley_odds(setup, {}, sampler())
    assert (odds.mean, odds.chances["morale_test"]) == (0.5, 0)
    assert allocation.volley_odds(setup, {}, sampler(), began=6).chances["morale_test"] == 0.5


@pytest.mark.parametrize(
    ("shooters", "models", "why"),
    [
        ((RIFLES,), (*unit(3), Model("chief", "Chief", t=4, character=True)), "mixed"),
        ((RIFLES,), unit(3, w=3, taken=1), "already wounded"),
        ((RIFLES.but(precision=True),), unit(3), "precision"),
        ((RIFLES, Fire("pistol", s=3, shots=1, reaches=("m0",))), unit(3), "different models"),
    ],
)
def test_what_is_not_known_is_sampled_and_says_why(shooters, models, why):
    odds = allocation.volley_odds(Volley(shooters, models), {}, sampler(50))
    assert odds.runs == 50 and why in odds.why_sampled and odds.mean_margin > 0


def test_a_sample_lands_within_its_margin():
    """Names alone make this unit mixed: six shots still kill on 3+ and then 4+."""
    models = tuple(model.but(name=model.id) for model in unit(6))
    odds = allocation.volley_odds(Volley((RIFLES,), models), {}, sampler())
    assert odds.runs and abs(odds.mean - 2) < odds.mean_margin < 0.15


def test_standing_orders_about_cover_are_sampled():
    models = (*unit(2, cover=Cover.COVER), Model("last", "Raider", t=4))
    assert allocation.volley_odds(Volley((RIFLES,), models), {"place": "orders.open"}, sampler(20)).runs


def test_the_largest_volley_is_exact_on_a_uniform_unit_and_refused_on_a_mixed_one():
    setup = Volley((RIFLES.but(shots=1000),), unit(200, save=3))
    assert allocation.volley_odds(setup, {}, sampler()).mean == pytest.approx(1000 / 9)
    mixed = setup.but(models=(*setup.models[1:], Model("chief", "Chief", t=5)))
    with pytest.raises(Refused, match=r"limit for that is \d+ dice, not 1000"):
        allocation.volley_odds(mixed, {}, sampler())


def evasion_volley(shots=1, bs=3, s=3, damage=1, **target):
    return evasion_cases.read_volley({"shots": shots, "bs": bs, "s": s, "damage": damage, "target": target})


@pytest.mark.parametrize("seed", range(50))
def test_evasion_agrees_with_every_throw(seed):
    luck = random.Random(seed)
    numbers = {key: luck.randint(1, most) for key, most in {"models": 4, "evasion": 5, "w": 4}.items()}
    setup = evasion_volley(bs=luck.randint(1, 4), concealed=luck.random() < 0.3, **numbers)
    fire = tuple(
        evading.Fire(Weapon(name, luck.randint(2, 10), damage=luck.randint(1, 3)), shots, luck.random() < 0.3)
        for name, shots in zip("abc", luck.choice([(4,), (2, 2), (1, 2, 1)]), strict=False)
    )
    phase = UnderFire(luck.randint(0, 1), luck.randint(0, 2), marked=luck.random() < 0.2)
    setup = setup.but(fire=fire, target=setup.target.but(phase=phase))

    def see(after):
        return after.casualties, {"wiped_out": not after.target.size, "suppressed": after.suppressed}

    true = brute_force(lambda: evading.volley(setup), {}, see, by_successes)
    assert_same_odds(evasion.volley_odds(setup, {}, sampler()), true)


def test_evasion_agrees_with_icepool():
    """Hits on 4+ and saves on 5+. Two failed saves of damage 2 kill a model of 3 wounds."""
    setup = evasion_volley(shots=30, bs=3, s=4, damage=2, models=6, evasion=3, w=3)
    true = (30 @ ((icepool.d6 >= 4) & (icepool.d6 < 5))).map(lambda failed: min(6, failed // 2))
    assert evasion.volley_odds(setup, {}, sampler()).distribution == pytest.approx(true.probabilities())


def horde(size):
    return tuple(Figure(Stats(role=Role.MOOK), f"h{n}", horde="Cultists") for n in range(size))


@pytest.mark.parametrize("seed", range(24))
def test_a_skirmish_attack_agrees_with_every_throw(seed):
    luck = random.Random(seed)
    hero = Stats(attack_bonus=luck.randint(-9, 9), ability_bonus=luck.randint(0, 3), extra_dice=seed % 2 == 0)
    attackers = horde(2) if seed % 3 == 0 else (Figure(hero, "a", hits=luck.randint(0, 1)),)
    targets = tuple(
        Figure(Stats(level=luck.randint(1, 3), ac=luck.randint(-3, 12)), str(key), taken=luck.randint(0, 1))
        for key in range(luck.randint(1, len(attackers)))
    )
    declared = Attack(attackers, targets, Stakes(luck.random() < 0.5, "Instant kill"), luck.randint(-2, 2))
    choices = {"effect": luck.choice(["yes", "no", "no"])}

    def see(outcome):
        pairs = [(was, now) for was in targets for now in outcome.figures if now.key == was.key]
        fallen = {now.state for was, now in pairs if now.state != was.state}
        hit = any(each.hits for each in outcome.figures if each not in attackers)
        wounds = sum(now.taken - was.taken for was, now in pairs)
        return wounds, {"hit": hit, "drop": bool(fallen), "kill": State.DEAD in fallen}

    true = brute_force(lambda: attack(declared), choices, see)
    assert_same_odds(attack_odds(declared, choices, sampler()), true)


def test_a_horde_agrees_with_icepool():
    blow = icepool.d20.map(lambda face: 2 if face == 20 else int(face + 5 >= 20))
    odds = attack_odds(Attack(horde(12), (Figure(Stats(level=50, ac=5)),)), {}, sampler())
    assert odds.distribution == pytest.approx((12 @ blow).probabilities())


def test_a_horde_spread_over_many_targets_is_sampled():
    targets = tuple(Figure(Stats(level=5), str(key)) for key in range(20))
    odds = attack_odds(Attack(horde(20), targets), {}, sampler(100))
    assert "too many targets" in odds.why_sampled
    assert abs(odds.mean - 20 * 0.55) < odds.mean_margin
