"""Rolling to hit, and what Gets Hot does to the firers."""

from itertools import cycle, islice

from rules.allocation.charts import NEVER, to_hit, to_hit_again, to_save
from rules.allocation.forces import Fire, Model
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
