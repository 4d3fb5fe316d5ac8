"""From what the players see on the table to the shots of a volley."""

from collections import Counter

from rules.allocation.forces import Cover, Fire, Model, Orders, Piercing, Stat
from rules.allocation.units import BLAST, Aim, Squad, Ticks
from rules.record import Record


class Blast(Record, frozen=True):
    """Hits that are worked out on the table, and typed in."""

    hits: int
    s: Stat
    ap: Piercing = None


class Declaration(Record, frozen=True):
    shooter: str
    target: str
    aim: Aim = Aim()
    cover: dict[str, Cover] = {}
    near: dict[str, Ticks] = {}  # by character
    blast: Blast | None = None
    orders: Orders = Orders()  # as they stood when it was declared
    as_found: bool = False  # `cover` and `near` only repeat how the target stood


def as_last_time(shooter: Squad, target: Squad) -> Declaration:
    standing, near = target.standing, {}
    for model in standing:
        if model.near is not None:
            near[model.id] = Ticks(tuple(each.id for each in standing if each.id not in model.near))
    cover = {model.id: model.cover for model in standing}
    return Declaration(shooter.id, target.id, shooter.aims.get(target.id, Aim()), cover, near)


def as_they_stand(target: Squad, declared: Declaration) -> tuple[Model, ...]:
    standing = target.standing

    def near(model: Model) -> tuple[str, ...] | None:
        ticks = declared.near.get(model.id, Ticks())
        return None if ticks == Ticks() else ticks.among(standing)

    return tuple(
        each.but(cover=declared.cover.get(each.id, Cover.OPEN), near=near(each)) for each in standing
    )


def fire_of(shooter: Squad, target: Squad, declared: Declaration) -> tuple[Fire, ...]:
    """A weapon with nobody in range and sight stays silent. Rapid Fire doubles within half range."""
    aim, standing, fires = declared.aim, target.standing, []
    seen = set(aim.sight.among(standing))

    def unless_all(ids: tuple[str, ...]) -> tuple[str, ...] | None:
        return None if len(ids) == len(standing) else ids

    for armed in shooter.armed():
        row, troops, weapon = armed.row, armed.troops, armed.weapon(aim)
        firers = armed.models[aim.holding.get(row, 0) :]
        in_range = aim.ranges.get(weapon.name, Ticks()).among(standing)
        reaches = tuple(each for each in in_range if each in seen)
        if firers and reaches:
            close = min(len(firers), aim.close.get(row, 0)) if weapon.rapid_fire else 0
            fires.append(
                Fire(
                    weapon.name,
                    weapon.s,
                    troops.bs,
                    shots=weapon.shots * (len(firers) + close),
                    ap=weapon.ap,
                    reaches=unless_all(reaches),
                    in_range=None if in_range == reaches else in_range,
                    precision=troops.precision,
                    twin_linked=weapon.twin_linked,
                    snap=row in aim.snap,
                    gets_hot=weapon.gets_hot,
                    firers=tuple(firers) if weapon.gets_hot else (),
                )
            )
    if blast := declared.blast:
        under = unless_all(aim.ranges.get(BLAST, Ticks()).among(standing))
        fires.append(Fire(BLAST, blast.s, hits=blast.hits, ap=blast.ap, reaches=under))
    return _thrown_together(fires)


def _thrown_together(fires: list[Fire]) -> tuple[Fire, ...]:
    """Rows whose shots are alike in every way make one roll."""
    shots: Counter[Fire] = Counter()
    for fire in fires:
        shots[fire.but(shots=0)] += fire.shots
    return tuple(fire.but(shots=total) for fire, total in shots.items())
