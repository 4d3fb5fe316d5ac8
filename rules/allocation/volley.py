"""One unit's shooting, from the roll to hit to the casualties."""

from collections import Counter

from rules.allocation.forces import Model, Volley
from rules.allocation.hitting import shoot
from rules.allocation.orders import ATTACKING, DEFENDING
from rules.allocation.picking import Player
from rules.allocation.placing import allocate, look_out, place_precise, take_cover
from rules.allocation.target import Target
from rules.allocation.wounding import batches, remove_casualties, save, wound
from rules.questions import Procedure
from rules.record import Record
from rules.story import Line, Tone, counted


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
