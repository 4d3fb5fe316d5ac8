"""What a firefight remembers, beside its combatants' own sheets."""

from typing import Annotated

from rules.d100.attack.declaration import Band, Manner
from rules.ids import KEYS, EncounterId, Key, KeyPair
from rules.record import Record
from rules.turn_order import Turn

KIND = "firefight"


class Strike(Manner, frozen=True, kw_only=True):
    attacker: Key
    weapon: str
    target: Key
    helpers: tuple[Key, ...] = ()
    caught: tuple[Key, ...] = ()
    off_hand: str = ""
    ammunition: str | None = None  # None leaves the weapon loaded as it is

    @property
    def cast(self) -> tuple[str, ...]:
        return self.attacker, self.target, *self.helpers, *self.caught


class AttackPlan(Record, frozen=True):
    by: Key  # a combatant's id, or a group's key
    strikes: tuple[Strike, ...]


class Range(Record, frozen=True):
    band: Band = Band.NORMAL
    distance: float | None = None


class Group(Record, frozen=True):
    """NPCs who share one place in the order."""

    name: str
    members: tuple[Key, ...]


class Firefight(Record, frozen=True):
    turn: Annotated[Turn, KEYS] = Turn()
    groups: dict[Key, Group] = {}
    initiative: dict[Key, int] = {}  # by a combatant's id, or a group's key
    ranges: dict[KeyPair, Range] = {}  # by `pair`
    last_attack: dict[Key, AttackPlan] = {}
    unmet: tuple[Key, ...] = ()  # NPCs who have been hidden ever since they joined
    chases: tuple[EncounterId, ...] = ()  # those that have had an ending here, and so are part of its log


def pair(one: str, other: str) -> str:
    return " and ".join(sorted((one, other)))
