"""Who carries which gun. A model fires one, so each takes the best that is meant for it."""

from collections import Counter, deque

from campaign.imports.readers.parsed import RosterModels, RosterWeapon
from rules.record import Record


class Gun(Record, frozen=True):
    weapon: RosterWeapon
    pistol: bool

    @property
    def punch(self) -> tuple[int, int]:
        return (self.weapon.s or 0) * self.weapon.shots, -(self.weapon.ap or 7)


class Row(Record, frozen=True):
    models: RosterModels
    gun: Gun | None = None

    def some(self, count: int, gun: Gun | None) -> "Row":
        return Row(self.models.but(count=count), gun)


def arm(rows: list[Row], guns: Counter[Gun], warnings: list[str]) -> list[Row]:
    """Main guns go to those who have at most a pistol; then pistols go to those who have nothing."""
    for pistols in (False, True):
        offered = {gun: number for gun, number in guns.items() if gun.pistol == pistols}
        if offered:
            rows = _share(rows, offered, pistols, warnings)
    return rows


def _share(rows: list[Row], offered: dict[Gun, int], pistols: bool, warnings: list[str]) -> list[Row]:
    places = [at for at, row in enumerate(rows) if row.gun is None or (row.gun.pistol and not pistols)]
    wanting = sum(rows[at].models.count for at in places)
    best_first = sorted(offered, key=lambda gun: gun.punch, reverse=True)
    # A squad's common gun is often written once, and is the plainest of those offered.
    common = best_first[-1]
    if max(offered.values()) == 1 and len(offered) < wanting:
        offered = {**offered, common: wanting}
        if not pistols:
            warnings.append(
                f"The file lists one {common.weapon.name} for several models. "
                "It is given to all who have no other gun: check that."
            )
    stock = deque((gun, offered[gun]) for gun in best_first)
    shared = [[row] for row in rows]
    for at in sorted(places, key=lambda at: rows[at].models.character):
        row, left, shared[at] = rows[at], rows[at].models.count, []
        while left and stock:
            gun, number = stock.popleft()
            taken = min(left, number)
            shared[at].append(row.some(taken, gun))
            left -= taken
            if number > taken:
                stock.appendleft((gun, number - taken))
        if left:
            shared[at].append(row.some(left, row.gun))
    return [row for split in shared for row in split]
