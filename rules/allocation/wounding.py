"""Wounds, saves and casualties, by target type."""

from collections import Counter, defaultdict

from rules.allocation.charts import NEVER, is_instant_death, to_save, to_wound
from rules.allocation.forces import Model
from rules.allocation.orders import expendable
from rules.allocation.placing import Offer, Player, pick
from rules.allocation.target import Mark, Target
from rules.pools import MOST_DICE, roll_pool
from rules.questions import Procedure, overrule
from rules.record import Record
from rules.sides import Side
from rules.story import Line, Tone, counted


class Batch(Record, frozen=True):
    """Hits rolled together: one weapon type, and the models of one target type that can fall to it."""

    weapon: str
    victims: tuple[int, ...]


def batches(target: Target) -> dict[Batch, int]:
    """A precision hit stays with its model, and a moved hit is free of its weapon's range."""
    types: dict[object, list[int]] = defaultdict(list)
    for place, model in enumerate(target.models):
        types[model.target_type].append(place)
    found: Counter[Batch] = Counter()
    for places in types.values():
        piles = Counter(
            (hit, at if hit.mark is Mark.PRECISE else -1) for at in places for hit in target.hits[at]
        )
        for name, weapon in target.weapons.items():
            in_range = tuple(place for place in places if place in weapon.in_range)
            for (hit, at), count in piles.items():
                if hit.weapon == name:
                    victims = {Mark.PRECISE: (at,), Mark.MOVED: tuple(places), Mark.PLAIN: in_range}[hit.mark]
                    found[Batch(name, victims)] += count
    return found


def wound(target: Target, batch: Batch, hits: int, attacker: Side) -> Procedure[int]:
    model, what = target.models[batch.victims[0]], _describe(target, batch, hits, "hit")
    needs = to_wound(target.weapons[batch.weapon].s, model.t)
    roll = yield from roll_pool(
        f"wound.{model.name}.{batch.weapon}", attacker, f"{what}: roll to wound", hits, needs
    )
    result = f"{counted(roll.passed, 'wound')} on {needs}+" if needs < NEVER else "too weak to wound"
    yield Line(f"{what}: {result}.", dice=roll.thrown)
    return roll.passed


def save(target: Target, batch: Batch, wounds: int, defender: Side) -> Procedure[int]:
    """The wounds that are not saved."""
    model, what = target.models[batch.victims[0]], _describe(target, batch, wounds, "wound")
    needs = to_save(model, target.weapons[batch.weapon].ap)
    roll = yield from roll_pool(
        f"save.{model.name}.{batch.weapon}", defender, f"{what}: roll to save", wounds, needs
    )
    yield Line(
        f"{what}: {f'{roll.passed} saved on {needs}+' if needs < NEVER else 'no save'}.", dice=roll.thrown
    )
    unsaved = yield from overrule("unsaved", f"{what}, unsaved", roll.failed, most=MOST_DICE)
    if unsaved != roll.failed:
        yield Line(f"The GM makes it {unsaved} unsaved.", Tone.NOTE)
    return unsaved


def remove_casualties(target: Target, unsaved: dict[Batch, int], defender: Player) -> Procedure[None]:
    """Wounds with the fewest possible victims go first, so that none is wasted by the order of picking."""
    for place, hits in enumerate(target.hits):
        for hit in list(hits):
            target.lift(place, hit)
    for batch in sorted(unsaved, key=lambda each: (len(each.victims), -target.weapons[each.weapon].s)):
        yield from _suffer(target, batch, unsaved[batch], defender)


def wounds_to_fell(model: Model, *, outright: bool) -> int:
    return 1 if outright else model.left


def _suffer(target: Target, batch: Batch, wounds: int, defender: Player) -> Procedure[None]:
    models = target.models
    outright = is_instant_death(target.weapons[batch.weapon].s, models[batch.victims[0]].t)
    standing = [place for place in batch.victims if models[place].left]
    all_fall = wounds >= sum(wounds_to_fell(models[place], outright=outright) for place in standing)
    wounded = [place for place in standing if models[place].taken]

    def why_not(weapon: str, place: int) -> str:
        if place in standing:
            return f"{models[wounded[0]]} is wounded, and must be finished before another is hurt."
        return (
            f"{models[place]} cannot take it: pick a standing model of that type, in range of the {weapon}."
        )

    for left in range(wounds, 0, -1):
        if not standing:
            yield Line(
                f"{_describe(target, batch, left, 'wound')}: lost, with nobody left in range.", Tone.NOTE
            )
            return
        place = (wounded or standing)[0]
        if len(wounded or standing) > 1 and not all_fall:
            offer = Offer("remove", target, {batch.weapon: left}, lambda _: wounded or standing, why_not)
            picked = yield from pick(defender, "Pick who takes an unsaved wound", offer, expendable)
            assert picked
            place = picked[1]
        model = models[place]
        models[place] = model.but(taken=model.w if outright else model.taken + 1)
        if outright and model.left > 1:
            yield Line(f"Instant death: the {batch.weapon} takes all the wounds of {model}.", Tone.BAD)
        if not models[place].left:
            standing.remove(place)
        wounded[:] = [each for each in standing if models[each].taken]


def _describe(target: Target, batch: Batch, count: int, noun: str) -> str:
    model = target.models[batch.victims[0]]
    return f"{model if len(batch.victims) == 1 else model.name}, {counted(count, f'{batch.weapon} {noun}')}"
