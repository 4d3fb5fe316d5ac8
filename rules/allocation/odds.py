"""The casualties of a volley: exact against a unit whose models are alike, and otherwise sampled."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from rules.allocation.charts import COVER, is_instant_death, to_hit, to_hit_again, to_save, to_wound
from rules.allocation.forces import Cover, Fire, Model, Orders, Volley
from rules.allocation.morale import must_test
from rules.allocation.target import Target
from rules.allocation.volley import Tallies, volley
from rules.allocation.wounding import wounds_to_fell
from rules.odds.answer import Odds
from rules.odds.distribution import added, successes
from rules.odds.sampling import Choices, Sampler, Seen, chosen
from rules.pools import chance_of
from rules.record import Refused

MOST_STEPS = 750_000  # of following each die round a unit that is partly in cover
MOST_EFFORT = 600_000  # of all the runs together: about a second
FEWEST_RUNS = 30

Unsaved = dict[tuple[int, int], float]
"""The chance of each number of unsaved wounds: those that kill outright, and the rest."""


@dataclass(frozen=True)
class _Dice:
    """Dice that all have the same chances."""

    count: int
    hit: float
    harm: float  # that a hit in the open becomes an unsaved wound
    outright: bool


def volley_odds(
    setup: Volley, choices: Choices, sampler: Sampler, *, began: int = 0, most_effort: int = MOST_EFFORT
) -> Odds:
    """Chances: "wiped_out" and "morale_test". `began` is the unit's size before any losses this phase."""
    size, target = len(setup.models), Target(setup)
    found = _exact(setup, target, choices)
    odds = _sampled(setup, choices, sampler, found, most_effort) if isinstance(found, str) else Odds(found)
    lost = odds.distribution
    shaken = (chance for dead, chance in enumerate(lost) if must_test(began or size, size - dead))
    return odds.but(chances={"wiped_out": sum(lost[size:], 0.0), "morale_test": sum(shaken, 0.0)})


def _exact(setup: Volley, target: Target, choices: Choices) -> tuple[float, ...] | str:
    """The chance of each number of casualties, or what stands in the way of knowing it."""
    if why := _unknown(setup, target):
        return why
    weapon = next(iter(target.weapons.values()))
    covers = [setup.models[place].cover for place in weapon.reaches]
    victims = sorted((setup.models[place] for place in weapon.in_range), key=lambda model: not model.taken)
    pools = [
        dice
        for name in target.weapons
        for fire in setup.shooters
        if fire.weapon == name
        for dice in _pools(fire, victims[-1])
    ]
    if len(set(covers)) == 1:
        return _casualties(_in_like_cover(pools, covers[0]), victims)
    if chosen(choices, "place") or setup.orders != Orders():
        return "only some models have cover, and the players choose where the hits go"
    outright, rest = (sum(dice.count for dice in pools if dice.outright is kind) for kind in (True, False))
    most = min(outright, len(victims)), min(rest, sum(model.left for model in victims))
    if (outright + rest) * len(covers) * (most[0] + 1) * (most[1] + 1) > MOST_STEPS:
        return "only some models have cover, and there are too many dice to follow"
    return _casualties(_dealt_round(pools, covers, most), victims)


def _unknown(setup: Volley, target: Target) -> str:
    models, (weapon, *others) = setup.models, target.weapons.values()
    if len({(model.target_type, model.w) for model in models}) > 1:
        return "the unit is mixed"
    if sum(model.taken > 0 for model in models) > 1:
        return "several models are already wounded"
    if any(fire.precision and fire.shots for fire in setup.shooters):
        return "precision hits are placed by choice"
    if any((each.reaches, each.in_range) != (weapon.reaches, weapon.in_range) for each in others):
        return "the weapons reach different models"
    return ""


def _pools(fire: Fire, model: Model) -> Iterator[_Dice]:
    harm = float(chance_of(to_wound(fire.s, model.t))) * _fails(to_save(model, fire.ap))
    outright = model.w > 1 and is_instant_death(fire.s, model.t)
    if fire.hits:
        yield _Dice(fire.hits, 1.0, harm, outright)
    if fire.shots:
        yield _Dice(fire.shots, 1 - _fails(to_hit(fire)) * _fails(to_hit_again(fire)), harm, outright)


def _fails(needs: int) -> float:
    return 1 - float(chance_of(needs))


def _in_like_cover(pools: Sequence[_Dice], cover: Cover) -> Unsaved:
    """Where a hit lands makes no difference, so no die depends on another."""
    through, wounds = _fails(COVER[cover]), {True: [1.0], False: [1.0]}
    for dice in pools:
        unsaved = successes(dice.count, dice.hit * through * dice.harm)
        wounds[dice.outright] = added(wounds[dice.outright], unsaved)
    return {
        (outright, rest): one * other
        for outright, one in enumerate(wounds[True])
        for rest, other in enumerate(wounds[False])
    }


def _dealt_round(pools: Sequence[_Dice], covers: Sequence[Cover], most: tuple[int, int]) -> Unsaved:
    """Each hit goes on the first model with the fewest, and meets that model's cover."""
    through = [_fails(COVER[cover]) for cover in covers]
    waiting: list[Unsaved] = [{(0, 0): 1.0}, *({} for _ in covers[1:])]  # by the model that is next
    for dice in pools:
        for _ in range(dice.count):
            after: list[Unsaved] = [defaultdict(float) for _ in covers]
            for place, unsaved in enumerate(waiting):
                missed, landed = after[place], after[(place + 1) % len(covers)]
                harm = dice.hit * through[place] * dice.harm
                for wounds, chance in unsaved.items():
                    outright, rest = wounds
                    more = (
                        (min(most[0], outright + 1), rest)
                        if dice.outright
                        else (outright, min(most[1], rest + 1))
                    )
                    missed[wounds] += chance * (1 - dice.hit)
                    landed[wounds] += chance * (dice.hit - harm)
                    landed[more] += chance * harm
            waiting = after
    found: Unsaved = defaultdict(float)
    for unsaved in waiting:
        for wounds, chance in unsaved.items():
            found[wounds] += chance
    return found


def _casualties(unsaved: Unsaved, victims: Sequence[Model]) -> tuple[float, ...]:
    """The strongest wounds come first, and a model is finished before the next is hurt."""
    felled_by = [0, *accumulate(wounds_to_fell(model, outright=False) for model in victims)]
    size, found = len(victims), [0.0] * len(felled_by)
    for (outright, rest), chance in unsaved.items():
        found[bisect_right(felled_by, felled_by[min(outright, size)] + rest) - 1] += chance
    return tuple(found)


def effort_of(setup: Volley) -> int:
    """What it takes to play this volley once."""
    to_begin, a_die = _efforts(setup)
    return to_begin + a_die * _dice(setup)


def _efforts(setup: Volley) -> tuple[int, int]:
    size, weapons = len(setup.models), len({fire.weapon for fire in setup.shooters})
    return 150 * weapons + 10 * size, 10 + size * weapons // 3


def _dice(setup: Volley) -> int:
    return sum(fire.shots + fire.hits for fire in setup.shooters)


def _sampled(setup: Volley, choices: Choices, sampler: Sampler, why: str, most_effort: int) -> Odds:
    effort = effort_of(setup)
    if effort * FEWEST_RUNS > most_effort:
        to_begin, a_die = _efforts(setup)
        most = (most_effort // FEWEST_RUNS - to_begin) // a_die
        raise Refused(
            f"This volley has to be sampled, because {why}. With these weapons and "
            f"{len(setup.models)} models the limit for that is {most} dice, not {_dice(setup)}."
        )

    def see(tallies: Tallies) -> Seen:
        return len(tallies.removed), {}

    fewer = replace(sampler, runs=min(sampler.runs, most_effort // effort))
    return fewer.odds(lambda: volley(setup), choices, see, why)
