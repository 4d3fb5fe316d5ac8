"""A figure: its numbers, its rings, and whether it is still on its feet."""

from enum import StrEnum

from rules.ids import Key
from rules.record import Record, Refused
from rules.story import GM, GM_ONLY, Audience

MOOK_AC, MOOK_WOUNDS = range(8, 11), (1, 2)
HARDY_CON, BEST_CON = 13, 18
MOST_WOUNDS = 999
LIMITS = {
    "level": ("Level or hit dice", 0, 50),
    "con": ("Constitution", 1, 25),
    "ac": ("AC", -20, 20),
    "attack_bonus": ("Attack bonus", -20, 30),
    "ability_bonus": ("Ability bonus to damage", 0, 3),
    "save_bonus": ("Con save bonus", -20, 20),
    "initiative_bonus": ("Initiative bonus", -20, 20),
    "spell_chance": ("Spell chance", 0, 100),
}


class Role(StrEnum):
    HERO = "hero"
    NPC = "npc"
    MOOK = "mook"


class State(StrEnum):
    STANDING = "standing"
    DOWN = "down"
    DEAD = "dead"


class Stats(Record, frozen=True):
    name: str = "Figure"
    role: Role = Role.HERO
    level: int = 1
    con: int = 10
    ac: int = 9  # descending: lower is harder to hit
    attack_bonus: int = 0
    ability_bonus: int = 0
    extra_dice: bool = False
    save_bonus: int = 0
    initiative_bonus: int = 0
    spell_chance: int = 0

    def __post_init__(self) -> None:
        for field, (label, least, most) in LIMITS.items():
            if not least <= getattr(self, field) <= most:
                raise Refused(f"{label} must be from {least} to {most}.")
        if self.role is Role.MOOK and (
            self.ac not in MOOK_AC or self.wounds not in MOOK_WOUNDS or self.attack_bonus
        ):
            raise Refused("A true mook has AC 8 to 10, 1 or 2 wounds and no attack bonus. Make it an NPC.")

    @property
    def wounds(self) -> int:
        return max(1, self.level + (self.con >= HARDY_CON) + (self.con >= BEST_CON))

    @property
    def pattern(self) -> tuple[int, ...]:
        """The wounds of successive hits, which repeat."""
        if self.ability_bonus == 3:
            return (2, 3) if self.extra_dice else (2,)
        if self.ability_bonus and self.extra_dice:
            return (2,)
        return (1, 2) if self.ability_bonus or self.extra_dice else (1,)


class Figure(Record, frozen=True):
    stats: Stats
    key: str = "1"
    side: int = 0
    horde: str = ""  # its name, for mooks that act as one
    initiative: int | None = None
    taken: int = 0
    rings: tuple[str, ...] = ()  # beside the red ones
    hits: int = 0  # its place in its pattern
    slain: bool = False  # by something other than wounds
    stable: bool = False
    failed_saves: int = 0
    next_save: int = 0  # the round in which it is owed
    seat: Key = GM
    secret: bool = False  # only the GM knows its numbers

    def __str__(self) -> str:
        return self.stats.name

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.secret else None

    @property
    def state(self) -> State:
        if self.slain or self.taken > self.stats.wounds:
            return State.DEAD
        return State.DOWN if self.taken == self.stats.wounds else State.STANDING

    @property
    def standing(self) -> bool:
        return self.state is State.STANDING

    @property
    def in_the_fight(self) -> bool:
        """A mook leaves when it is down."""
        return self.standing or (self.state is State.DOWN and self.stats.role is not Role.MOOK)

    @property
    def dying(self) -> bool:
        return self.in_the_fight and not self.standing and not self.stable

    @property
    def next_wounds(self) -> int:
        return self.stats.pattern[self.hits % len(self.stats.pattern)]

    def ringed(self, ring: str) -> "Figure":
        return self if ring in self.rings else self.but(rings=(*self.rings, ring))
