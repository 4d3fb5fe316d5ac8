"""A unit as it is written down, and as it stands in a battle."""

from collections import Counter

from rules.allocation.forces import Count, Model, Piercing, Save, Stat, check_size
from rules.allocation.morale import must_test
from rules.record import Record, Refused

BLAST = "Blast"


class Weapon(Record, frozen=True):
    name: str
    s: Stat
    shots: Count = 1
    ap: Piercing = None
    rapid_fire: bool = False
    twin_linked: bool = False
    gets_hot: bool = False


class Troops(Record, frozen=True):
    """Models that are alike in every way."""

    name: str
    bs: Stat
    t: Stat
    count: Count = 1
    w: Stat = 1
    save: Save = None
    invulnerable: Save = None
    weapon: str = ""
    character: bool = False
    precision: bool = False
    special: bool = False


class Unit(Record, frozen=True):
    name: str
    leadership: Stat
    models: tuple[Troops, ...]
    weapons: tuple[Weapon, ...] = ()

    def __post_init__(self) -> None:
        check_size(self.size)
        names = [weapon.name.casefold() for weapon in self.weapons]
        if len({*names, BLAST.casefold()}) <= len(names):
            raise Refused(f"Each weapon needs a name of its own, and “{BLAST}” is kept for typed-in hits.")
        for troops in self.models:
            if troops.weapon and self.weapon_of(troops) is None:
                raise Refused(
                    f"{troops.name} carries “{troops.weapon}”. Add it under Weapons, or mend the name."
                )
        carried = {self.weapon_of(troops) for troops in self.models}
        if spare := next((each for each in self.weapons if each not in carried), None):
            raise Refused(f"Nobody carries “{spare.name}”. Name it in a row of models, or delete it.")

    @property
    def size(self) -> int:
        return sum(troops.count for troops in self.models)

    def weapon_of(self, troops: Troops) -> Weapon | None:
        return next((each for each in self.weapons if each.name.casefold() == troops.weapon.casefold()), None)


class Ticks(Record, frozen=True):
    """Some of a unit's models: all but those ticked, or only those."""

    ids: tuple[str, ...] = ()
    only: bool = False

    def among(self, models: list[Model]) -> tuple[str, ...]:
        ticked = set(self.ids)
        return tuple(model.id for model in models if (model.id in ticked) == self.only)


class Aim(Record, frozen=True):
    """How one unit stands towards another. Rows of troops are known by their number."""

    sight: Ticks = Ticks()
    ranges: dict[str, Ticks] = {}  # by weapon
    holding: dict[str, int] = {}  # models that hold fire
    close: dict[str, int] = {}  # models within half range
    snap: tuple[str, ...] = ()


class Squad(Record, frozen=True):
    """A unit in a battle."""

    id: str
    side: int
    unit: Unit
    models: tuple[Model, ...]  # the fallen too, in the order of the unit's rows
    began: int  # models standing when the phase began
    fired: bool = False
    fell_back: bool = False
    aims: dict[str, Aim] = {}  # by target

    @classmethod
    def of(cls, key: str, side: int, unit: Unit) -> "Squad":
        each = [troops for troops in unit.models for _ in range(troops.count)]
        namesakes, models = Counter(troops.name for troops in each), list[Model]()
        seen: Counter[str] = Counter()
        for number, troops in enumerate(each, 1):
            seen[troops.name] += 1
            label = f"{troops.name} {seen[troops.name]}" if namesakes[troops.name] > 1 else troops.name
            models.append(
                Model(f"m{number}", label=label, **troops.besides("bs", "count", "weapon", "precision"))
            )
        return cls(key, side, unit, tuple(models), len(models))

    @property
    def standing(self) -> list[Model]:
        return [model for model in self.models if model.left]

    @property
    def shaken(self) -> bool:
        return must_test(self.began, len(self.standing))

    def armed(self) -> list[tuple[str, Troops, Weapon, list[Model]]]:
        """Each row that can shoot: its number, its weapon and its standing models."""
        rows, start = [], 0
        for number, troops in enumerate(self.unit.models):
            models = [model for model in self.models[start : start + troops.count] if model.left]
            start += troops.count
            if models and (weapon := self.unit.weapon_of(troops)):
                rows.append((str(number), troops, weapon, models))
        return rows

    def with_models(self, changed: tuple[Model, ...]) -> "Squad":
        by_id = {model.id: model for model in changed}
        return self.but(models=tuple(by_id.get(model.id, model) for model in self.models))
