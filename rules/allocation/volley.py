"""One unit's shooting, from the roll to hit to the casualties."""

from collections import Counter
from itertools import cycle, islice

from rules.allocation.charts import NEVER, to_hit, to_hit_again, to_save
from rules.allocation.forces import Fire, Model, Volley
from rules.allocation.orders import ATTACKING, DEFENDING
from rules.allocation.placing import Player, allocate, look_out, place_precise, take_cover
from rules.allocation.target import Target
from rules.allocation.wounding import batches, remove_casualties, save, wound
from rules.pools import MOST_DICE, SIDES, Successes, roll_pool
from rules.questions import Option, Procedure, choose, overrule
from rules.record import Record
from rules.sides import Side
from rules.story import Line, Tone, counted


class Shots(Record, frozen=True):
    hits: int
    precise: int = 0  # among the hits
    burnt: tuple[Model, ...] = ()  # the firers that Gets Hot wounded, as they now are


def shoot(fire: Fire, attacker: Side) -> Procedure[Shots]:
    if fire.hits:
        yield Line(f"{fire.weapon}: {counted(fire.hits, 'hit')}, typed in.")
    if not fire.shots:
        return Shots(fire.hits)
    rolls = [(yield from _roll(fire, attacker, fire.shots, to_hit(fire), "shot"))]
    if rolls[0].failed and to_hit_again(fire) < NEVER:
        rolls.append((yield from _roll(fire, attacker, rolls[0].failed, to_hit_again(fire), "re-roll")))
    rolled = fire.hits + sum(each.passed for each in rolls)
    hits = yield from overrule("hits", f"{fire.weapon} hits", rolled, most=MOST_DICE)
    if hits != rolled:
        yield Line(f"The GM makes it {counted(hits, 'hit')}.", Tone.NOTE)
    precise = min(hits, sum(each.showing(SIDES) for each in rolls)) if fire.precision else 0
    return Shots(hits, precise, (yield from _overheat(fire, attacker, rolls[-1])) if fire.gets_hot else ())


def _roll(fire: Fire, attacker: Side, dice: int, needs: int, noun: str) -> Procedure[Successes]:
    what = f"{fire.weapon}{' with Precision' if fire.precision else ''}, {counted(dice, noun)}"
    watch = SIDES if fire.precision else int(fire.gets_hot)
    roll = yield from roll_pool(
        f"hit.{fire.weapon}", attacker, f"{what}: roll to hit", dice, needs, watch=watch
    )
    yield Line(f"{what} on {needs}+: {counted(roll.passed, 'hit')}.", dice=roll.thrown)
    return roll


def _overheat(fire: Fire, attacker: Side, last: Successes) -> Procedure[tuple[Model, ...]]:
    """Only a 1 that stands after any re-roll burns, and the wounds go round the firers in turn."""
    ones = last.showing(1)
    if last.thrown.counted and fire.precision and ones < last.failed:  # that count watched the 6s
        counts = (Option(str(number), str(number)) for number in range(last.failed + 1))
        ones = int((yield from choose("ones", attacker, f"{fire.weapon}: how many misses were 1s?", *counts)))
    if not ones:
        return ()
    needs, prompt = to_save(fire.firers[0], None), f"{fire.weapon} Gets Hot: roll to save"
    saves = yield from roll_pool(f"gets_hot.{fire.weapon}", attacker, prompt, ones, needs)
    yield Line(f"{fire.weapon} Gets Hot: {counted(ones, 'wound')}, {saves.passed} saved.", dice=saves.thrown)
    burnt: dict[str, Model] = {}
    for firer in islice(cycle(fire.firers), saves.failed):
        burnt[firer.id] = firer.but(taken=min(firer.w, burnt.get(firer.id, firer).taken + 1))
    for firer in burnt.values():
        yield Line(f"{firer} is {'wounded' if firer.left else 'killed'} by their own weapon.", Tone.BAD)
    return tuple(burnt.values())


class Tallies(Record, frozen=True):
    hits: int
    placed: dict[str, int]
    after_cover: int
    after_look_out: dict[str, int]
    wounds: int
    unsaved: int
    models: tuple[Model, ...]  # the target unit afterwards, the fallen too
    burnt: tuple[Model, ...]  # firers wounded by Gets Hot

    @property
    def removed(self) -> list[str]:
        return [model.id for model in self.models if not model.left]


def volley(setup: Volley) -> Procedure[Tallies]:
    target = Target(setup)
    attacker = Player(setup.attacker, ATTACKING, ATTACKING.get(setup.orders.attacking))
    defender = Player(setup.defender, DEFENDING, DEFENDING.get(setup.orders.defending))

    precise: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    burnt: list[Model] = []
    for fire in setup.shooters:
        shots = yield from shoot(fire, attacker.side)
        precise[fire.weapon] += shots.precise
        plain[fire.weapon] += shots.hits - shots.precise
        burnt += shots.burnt
    hits = precise.total() + plain.total()

    yield from place_precise(target, dict(+precise), attacker, every_hit=setup.every_hit)
    yield from allocate(target, dict(+plain), (attacker, defender), every_hit=setup.every_hit)
    placed = target.tally()
    if hits:
        yield Line(f"{counted(hits, 'hit')} placed.", picture=target.picture())

    yield from take_cover(target, defender)
    after_cover = sum(target.counts)
    if after_cover < hits:
        yield Line(f"{counted(after_cover, 'hit')} left after cover.")
    yield from look_out(target, defender)
    after_look_out = target.tally()
    if after_cover and after_look_out != placed:
        yield Line("Cover and Look out Sir are settled.", picture=target.picture())

    wounds, unsaved = {}, {}
    for batch, count in batches(target).items():
        if wounding := (yield from wound(target, batch, count, attacker.side)):
            wounds[batch] = wounding
    for batch, count in wounds.items():
        unsaved[batch] = yield from save(target, batch, count, defender.side)
    yield from remove_casualties(target, unsaved, defender)

    totals = sum(wounds.values()), sum(unsaved.values())
    tallies = Tallies(hits, placed, after_cover, after_look_out, *totals, tuple(target.models), tuple(burnt))
    yield _summary(setup, tallies)
    return tallies


def _summary(setup: Volley, tallies: Tallies) -> Line:
    hurt = [now for now, before in zip(tallies.models, setup.models, strict=True) if now != before]
    fallen = ", ".join(str(model) for model in hurt if not model.left)
    text = f"{counted(tallies.wounds, 'wound')}, {tallies.unsaved} unsaved. "
    text += f"{counted(len(tallies.removed), 'model')} removed: {fallen}." if fallen else "Nobody is removed."
    text += "".join(f" {model} has {counted(model.left, 'wound')} left." for model in hurt if model.left)
    return Line(text, Tone.GRAVE if fallen else Tone.PLAIN)
