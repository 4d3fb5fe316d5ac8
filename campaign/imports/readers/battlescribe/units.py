"""One of a force's selections as units: its models with their guns, and its transports apart."""

import re
from collections import Counter, deque

from campaign.imports.readers.battlescribe.selections import Entry, Selection
from campaign.imports.readers.battlescribe.stat_lines import is_gun, read_gun, read_models
from campaign.imports.readers.parsed import ParsedItem, RosterModels, RosterUnit, RosterWeapon
from rules.d100.character.profile import plain
from rules.record import Record

# Who carries which gun. A model fires one, so each takes the best that is meant for it.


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


def units_in(selection: Selection) -> list[ParsedItem]:
    if not selection.has_models:
        return []
    builder = _UnitBuilder(selection)
    rows = builder.rows(selection)
    carried = [parsed for transport in builder.transports for parsed in units_in(transport)]
    return [builder.parsed(rows), *carried] if rows else carried


def _lines(selection: Selection) -> list[Entry]:
    return [entry for each in selection.walk() for entry in each.entries if entry.is_model]


def _carries_troops(selection: Selection) -> bool:
    return any(
        entry.kind == "transport"
        or "transport" in entry.values.get("unittype", entry.values.get("type", "")).casefold()
        for each in selection.walk()
        for entry in each.entries
    )


def _key(name: str) -> str:
    """The same for "Guardsmen, Veteran" and "Veteran Guardsman"."""
    words = re.findall(r"[^\W\d]+", name.casefold())
    return " ".join(sorted(re.sub("men$", "man", word).removesuffix("s") for word in words))


class _UnitBuilder:
    """Gathers one unit, and all that there is to say about it."""

    def __init__(self, top: Selection) -> None:
        self.name = top.name
        self.on_foot = any(not line.is_vehicle for line in _lines(top))
        self.transports: list[Selection] = []
        self.weapons: dict[str, RosterWeapon | None] = {}  # by the file's words; None if not a gun
        self.wargear: list[str] = []
        self.notes: list[str] = []
        self.warnings: list[str] = []

    def rows(self, selection: Selection) -> list[Row]:
        lines = [entry for entry in selection.entries if entry.is_model]
        guns = self._guns(selection)
        children = self._without_transports(selection, bool(lines))
        # Older catalogues put the stat lines on the squad, and only names on its models.
        lendable = {_key(line.name): line for line in lines if selection.kind != "model"}
        shown = {_key(line.name) for child in children for line in _lines(child)}
        below: list[Row] = []
        for child in children:
            if child.has_models:
                below += self.rows(child)
            elif line := self._borrowed(child, lendable):
                shown.add(_key(line.name))
                below += self.rows(child.but(entries=(*child.entries, line)))
            else:
                guns.update(self._kit(child))
        lines = [line for line in lines if selection.kind == "model" or _key(line.name) not in shown]
        if not lines:
            return arm(below, guns, self.warnings)
        own = self._own_row(selection, lines)
        if selection.kind == "unit":
            return arm([own, *below], guns, self.warnings)
        return [*arm([own], guns, self.warnings), *below]

    def _without_transports(self, selection: Selection, is_model: bool) -> list[Selection]:
        """A vehicle among troops is a unit of its own, and so is a transport for a walker."""
        passengers = is_model or any(
            each.has_models and not _carries_troops(each) for each in selection.children
        )
        staying: list[Selection] = []
        for child in selection.children:
            vehicle = child.has_models and all(line.is_vehicle for line in _lines(child))
            leaves = vehicle and (self.on_foot or (passengers and _carries_troops(child)))
            (self.transports if leaves else staying).append(child)
        return staying

    def _borrowed(self, child: Selection, lendable: dict[str, Entry]) -> Entry | None:
        if child.kind != "model":
            return None
        line = lendable.get(_key(re.split(r" w/| with |\(", child.name)[0]))
        if line is None and len(lendable) == 1:
            [line] = lendable.values()
            self.warnings.append(f"{child.name} is given the squad's stat line, {line.name}: check that.")
        if line is None:
            self.warnings.append(f"{child.number} × {child.name} has no stat line, so it is not counted.")
        return line

    def _own_row(self, selection: Selection, lines: list[Entry]) -> Row:
        wanted = _key(selection.name)
        line = next((each for each in lines if _key(each.name) == wanted), lines[0])
        if others := [str(each) for each in lines if each != line]:
            self.notes += [f"Another stat line: {other}" for other in others]
            self.warnings.append(f"{selection.name} has several stat lines. That of {line.name} is used.")
        if selection.count is None:
            self.warnings.append(f"Check how many of {line.name}: the file says “{selection.number}”.")
        before = len(self.warnings)
        models = read_models(line, selection.count or 1, self.warnings)
        if len(self.warnings) > before:
            self.notes.append(f"Stat line: {line}")
        return Row(models)

    def _kit(self, selection: Selection) -> Counter[Gun]:
        guns: Counter[Gun] = Counter()
        for each in selection.walk():
            guns.update(self._guns(each))
            if not any(entry.is_weapon for entry in each.entries):
                self.wargear.append(each.name)
        return guns

    def _guns(self, selection: Selection) -> Counter[Gun]:
        """Of several ways to fire one weapon, the first."""
        guns = []
        for entry in selection.entries:
            if entry.is_weapon:
                weapon = read_gun(entry, self.warnings) if is_gun(entry) else None
                self.weapons[str(entry)] = weapon
                if weapon:
                    guns.append(Gun(weapon, "pistol" in entry.values.get("type", "").casefold()))
            elif not entry.is_model and "invulnerable" in " ".join(entry.values.values()).casefold():
                self.warnings.append(f"{entry.name} speaks of an invulnerable save. Add it if it applies.")
        if selection.has_models:
            return Counter(dict.fromkeys(guns, selection.count or 1))
        return Counter(dict.fromkeys(guns[:1], selection.count or 1))

    def parsed(self, rows: list[Row]) -> ParsedItem:
        named: dict[RosterWeapon, RosterWeapon] = {}
        namesakes: Counter[str] = Counter()
        alike: Counter[RosterModels] = Counter()
        for row in rows:
            if row.gun and (weapon := row.gun.weapon) not in named:
                namesakes[plain(weapon.name)] += 1
                number = namesakes[plain(weapon.name)]
                named[weapon] = weapon.but(name=f"{weapon.name} ({number})") if number > 1 else weapon
            carried = named[row.gun.weapon].name if row.gun else ""
            alike[row.models.but(count=1, weapon=carried)] += row.models.count
        notes = [
            f"{'Fired' if weapon in named else 'Also carried'}: {written}"
            for written, weapon in self.weapons.items()
        ]
        if self.wargear:
            notes.append(f"Wargear and options: {'; '.join(dict.fromkeys(self.wargear))}")
        models = tuple(each.but(count=count) for each, count in alike.items())
        return ParsedItem(
            unit=RosterUnit(self.name, models, tuple(named.values())),
            notes=tuple(dict.fromkeys([*self.notes, *notes])),
            warnings=tuple(dict.fromkeys(self.warnings)),
        )
