"""The numbers that the source leaves out: two stand-in charts, and what each terrain is worth."""

from rules.evasion.units import BEST_STAT, Terrain
from rules.record import Record

EVEN_ODDS, BEST_ROLL, NO_SAVE, WORST_HIT = 4, 2, 7, 20
ROWS = range(1, BEST_STAT + 1)  # BS, or Strength
EVASIONS = range(BEST_STAT + 4)  # with all three modifiers
DEFENCES = range(BEST_STAT + 3)  # any higher defence reads the last column


class Worth(Record, frozen=True):
    adds: int
    fixed: int  # what digging in adds, where fixed values replace doubling


TERRAIN = {
    Terrain.NONE: Worth(0, 2),
    Terrain.WOODS: Worth(0, 2),
    Terrain.RUINS: Worth(1, 3),
    Terrain.WALLS: Worth(0, 3),
    Terrain.HOUSES: Worth(0, 4),
}


def cell(row: int, column: int) -> str:
    return f"{row}_{column}"


def stand_in_hit(bs: int, evasion: int) -> int:
    return max(BEST_ROLL, EVEN_ODDS + evasion - bs)


def stand_in_save(strength: int, defence: int) -> int:
    return min(NO_SAVE, max(BEST_ROLL, EVEN_ODDS + strength - defence))


class Charts(Record, frozen=True):
    """Only what the GM has changed is kept."""

    hit: dict[str, int] = {}
    save: dict[str, int] = {}
    terrain: dict[Terrain, Worth] = {}
    fixed_values: bool = False

    def hit_on(self, bs: int, evasion: int) -> int:
        return self.hit.get(cell(bs, evasion), stand_in_hit(bs, evasion))

    def save_on(self, strength: int, defence: int) -> int:
        defence = min(defence, DEFENCES[-1])
        return self.save.get(cell(strength, defence), stand_in_save(strength, defence))

    def worth(self, terrain: Terrain) -> Worth:
        return self.terrain.get(terrain, TERRAIN[terrain])
