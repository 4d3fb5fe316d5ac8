"""A weapon's stat line, and what is loaded in it."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, field

from rules.dice import Formula
from rules.record import Record, Refused

Rounds = Annotated[int, Meta(ge=0, le=9999)]
Kilograms = Annotated[float, Meta(ge=0, le=100_000)]
PerkText = Annotated[str, Meta(max_length=200)]  # as `perks` reads it
Qualities = Annotated[tuple[Annotated[str, Meta(max_length=60)], ...], Meta(max_length=20)]
_RATE = re.compile(r"([s1-])(?:/(\d{1,2}|-)(?:/(\d{1,2}|-))?)?", re.ASCII)


class WeaponClass(StrEnum):
    BASIC = "basic"
    PISTOL = "pistol"
    HEAVY = "heavy"
    THROWN = "thrown"
    MELEE = "melee"


class DamageType(StrEnum):
    IMPACT = "impact"
    RENDING = "rending"
    ENERGY = "energy"
    EXPLOSIVE = "explosive"


class Craftsmanship(StrEnum):
    POOR = "poor"
    COMMON = "common"
    GOOD = "good"
    BEST = "best"


class RateOfFire(Record, frozen=True):
    """Rounds fired in each mode; 0 where the weapon lacks it."""

    single: int
    semi: int
    full: int


@lru_cache(maxsize=256)
def read_rate(text: str) -> RateOfFire:
    found = _RATE.fullmatch(re.sub("[\N{EN DASH}\N{EM DASH}]", "-", "".join(text.lower().split())))
    if found is None:
        raise Refused(f"“{text[:40]}” is not a rate of fire: write it like S/3/10, or S/-/-.")
    single, semi, full = (part or "-" for part in found.groups())
    return RateOfFire(int(single != "-"), int(semi.replace("-", "0")), int(full.replace("-", "0")))


class Weapon(Record, frozen=True):
    name: Annotated[str, Meta(max_length=80)] = "Weapon"
    category: WeaponClass = field(default=WeaponClass.BASIC, name="class")
    range: Annotated[int, Meta(ge=0, le=99999)] = 0  # metres; 0 is not given
    rof: str = "S/-/-"
    damage: str = "1d10"
    type: DamageType = DamageType.IMPACT
    pen: Annotated[int, Meta(ge=0, le=99)] = 0
    ammo: Rounds | None = None  # None is not tracked
    clip: Rounds | None = None
    qualities: Qualities = ()
    ignores_cover: bool = False
    jammed: bool = False
    weight: Kilograms = 0
    perk: PerkText = ""
    ammunition: Annotated[str, Meta(max_length=80)] = ""  # the name of the special ammunition that is loaded
    recharges_in: Rounds = 0  # the round of the fight that it must sit out
    craftsmanship: Craftsmanship = Craftsmanship.COMMON
    upgrades: Qualities = ()
    group: Annotated[str, Meta(max_length=60)] = ""  # as Weapon Training names it
    load: Annotated[str, Meta(max_length=60)] = ""  # ammunition or a las setting that draws on no stock

    def __post_init__(self) -> None:
        Formula.read(self.damage)
        read_rate(self.rof)

    @property
    def formula(self) -> Formula:
        return Formula.read(self.damage)

    @property
    def rate(self) -> RateOfFire:
        return read_rate(self.rof)

    @property
    def melee(self) -> bool:
        return self.category is WeaponClass.MELEE

    @property
    def is_gun(self) -> bool:
        return self.category not in {WeaponClass.MELEE, WeaponClass.THROWN}

    @property
    def is_grenade(self) -> bool:
        """Or any other explosive that is thrown."""
        if self.category is not WeaponClass.THROWN:
            return False
        blast = any(each.strip().casefold().startswith("blast") for each in self.qualities)
        return blast or self.type is DamageType.EXPLOSIVE or "grenade" in self.name.casefold()

    @property
    def stock(self) -> int | None:
        """How many are carried, of a thrown weapon with no clip: it is used up, and never reloaded."""
        return self.ammo if self.category is WeaponClass.THROWN and self.clip is None else None

    @property
    def total_weight(self) -> float:
        return round(self.weight * (1 if self.stock is None else self.stock), 3)

    def reloaded(self) -> "Weapon":
        if self.jammed:
            raise Refused(f"The {self.name} is jammed: clear it first.")
        if self.clip is None or self.ammo == self.clip:
            raise Refused(f"The {self.name} does not need reloading.")
        return self.but(ammo=self.clip)

    def cleared(self, *, emptied: bool = False) -> "Weapon":
        """One with no clip could never be reloaded, so it keeps its rounds."""
        if not self.jammed:
            raise Refused(f"The {self.name} is not jammed.")
        return self.but(jammed=False, ammo=0 if emptied and self.clip and self.ammo else self.ammo)


BARE_HANDS = Weapon("Bare hands", WeaponClass.MELEE, damage="1d5-3")
