"""An attack as it is declared, before any die is thrown."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.d100.body import Location
from rules.d100.plain_test import Adjusted
from rules.d100.profile import Amount, Characteristic, Profile, Small
from rules.d100.ruleset import Ruleset
from rules.d100.testing import Result
from rules.d100.weapon import Weapon
from rules.record import Record, Refused
from rules.story import GM_ONLY, Audience

POINT_BLANK_METRES = 2


class Mode(StrEnum):
    SINGLE = "single"
    SEMI = "semi"
    FULL = "full"
    CHARGE = "charge"
    ALL_OUT = "all_out"
    CALLED = "called"

    @property
    def label(self) -> str:
        return {
            Mode.SINGLE: "single attack",
            Mode.SEMI: "semi-auto",
            Mode.FULL: "full auto",
            Mode.CHARGE: "charge",
            Mode.ALL_OUT: "all-out attack",
            Mode.CALLED: "called shot",
        }[self]


class Aim(StrEnum):
    NONE = "none"
    HALF = "half"
    FULL = "full"


class Band(StrEnum):
    POINT_BLANK = "point_blank"
    SHORT = "short"
    NORMAL = "normal"
    LONG = "long"
    EXTREME = "extreme"

    @property
    def label(self) -> str:
        return "point blank" if self is Band.POINT_BLANK else f"{self} range"


class Circumstance(StrEnum):
    RUNNING = "running"
    INTO_MELEE = "into_melee"
    UNAWARE = "unaware"

    @property
    def label(self) -> str:
        return "shooting into melee" if self is Circumstance.INTO_MELEE else f"target {self}"


class Manner(Adjusted, frozen=True, kw_only=True):
    """How an attack is made, whoever makes it."""

    mode: Mode = Mode.SINGLE
    aim: Aim = Aim.NONE
    called_at: Location = Location.BODY
    distance: Annotated[float, Meta(ge=0, le=1_000_000)] | None = None  # metres; outranks `band`
    band: Band = Band.NORMAL
    cover: Small = 0
    circumstances: frozenset[Circumstance] = frozenset()
    ganging_up: Small = 1  # how many to one


class Attack(Manner, frozen=True, kw_only=True):
    rules: Ruleset
    attacker: Profile
    weapon: Weapon
    target: Profile
    helpers: tuple[Profile, ...] = ()
    round: Amount = 1  # 0 is before initiative, when nothing is used up

    @property
    def witnesses(self) -> Audience:
        """Who may know that it happened at all."""
        return GM_ONLY if self.attacker.hidden and self.target.hidden else None

    @property
    def characteristic(self) -> Characteristic:
        return Characteristic.WS if self.weapon.melee else Characteristic.BS

    @property
    def range_band(self) -> Band:
        if self.weapon.melee:
            return Band.NORMAL
        return self.band if self.distance is None else band_at(self.weapon, self.distance)


class Shot(Record, frozen=True):
    """An attack, and how well it was rolled."""

    attack: Attack
    result: Result

    @property
    def further_degrees(self) -> int:
        return max(0, self.result.degrees - self.attack.rules.numbers.fewest_degrees)


def band_at(weapon: Weapon, metres: float) -> Band:
    if metres <= POINT_BLANK_METRES:
        return Band.POINT_BLANK
    if not weapon.range:
        return Band.NORMAL
    for times, band in ((0.5, Band.SHORT), (2, Band.NORMAL), (3, Band.LONG), (4, Band.EXTREME)):
        if metres <= times * weapon.range:
            return band
    raise Refused(
        f"{metres:g} m is too far: the {weapon.name} reaches {4 * weapon.range} m, four times its range."
    )


def modes_of(weapon: Weapon) -> list[Mode]:
    if weapon.melee:
        return [Mode.SINGLE, Mode.CHARGE, Mode.ALL_OUT, Mode.CALLED]
    rate = weapon.rate
    single = rate.single or not (rate.semi or rate.full)
    offered = ((Mode.SINGLE, single), (Mode.SEMI, rate.semi), (Mode.FULL, rate.full), (Mode.CALLED, single))
    return [mode for mode, has in offered if has]
