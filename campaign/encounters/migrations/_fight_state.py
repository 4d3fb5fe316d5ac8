"""Moving fight state off 0.1.0's sheets and on to combatants, in the rows and all through the log.

It works on plain data, for the migration and for a version 1 archive alike. Like a migration, it never changes.
"""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

Data = dict[str, Any]
World = Mapping[tuple[str, int], Any]
"""By field and id: each character's `encounter`, and each encounter's `stage` and `removed`."""

_PLAIN: Data = {
    "cover": 0,
    "uncovered": [],
    "exposure": "seen",
    "fears_faced": [],
    "holds": [],
    "held_by": [],
}
_COUNTERS = {
    "reacted_in": ("reaction", "round"),
    "attacked_in": ("attack", "round"),
    "acted_in": ("half_actions", "round"),
    "halves_used": ("half_actions", "times"),
}
_OF_A_FIGHT = {*_PLAIN, *_COUNTERS}
_SIDES = ("before", "after")


@dataclass(frozen=True)
class Names:
    """What a recorded change calls each kind of row, and what ends the name of a foreign key."""

    character: str
    old_encounter: str
    encounter: str
    combatant: str
    action: str
    key: str = ""


def lasting(sheet: Data) -> Data:
    kept = {key: value for key, value in sheet.items() if key not in _OF_A_FIGHT}
    return kept | {"comrades": _lasting_comrades(kept["comrades"])} if "comrades" in kept else kept


def _lasting_comrades(comrades: list[Data]) -> list[Data]:
    return [each | {"who": lasting(each["who"])} for each in comrades]


def fight_state(sheet: Data) -> Data:
    plain = {key: sheet.get(key, blank) for key, blank in _PLAIN.items()}
    return plain | {
        "snare": 0,
        "under_fire": False,
        "uses": _uses(sheet),
        "comrades": _comrades_states(sheet.get("comrades", [])),
    }


def _comrades_states(comrades: list[Data]) -> list[Data]:
    return [fight_state(each["who"]) for each in comrades]


def _uses(sheet: Data) -> Data:
    """Even the unused are listed, so that each old counter's changes have a number to go to."""
    uses: Data = {what: {"times": 1} for what, _ in _COUNTERS.values()}
    for key, (what, part) in _COUNTERS.items():
        uses[what][part] = sheet.get(key, 0)
    return uses


def with_uses(data: Any) -> Any:
    """Any stored record, with the counters of every profile in it as one map."""
    if isinstance(data, list):
        return [with_uses(each) for each in data]
    if not isinstance(data, dict):
        return data
    is_profile = data.keys() >= _OF_A_FIGHT
    rest = {key: with_uses(value) for key, value in data.items() if not (is_profile and key in _COUNTERS)}
    return rest | {"uses": _uses(data)} if is_profile else rest


@dataclass
class _Entry:
    """As much of an action as bears on combatants."""

    id: int
    number: int
    done: bool
    encounter: int | None
    before: dict[tuple[str, int], Any] = field(default_factory=dict)  # parts of the `World`
    after: dict[tuple[str, int], Any] = field(default_factory=dict)
    changes: list[Data] = field(default_factory=list)  # to a sheet's fight state


class Split:
    """Note every encounter, character and action, and `wind_back`. It then has each one's new shape.

    Each stay of a character in an encounter becomes one combatant. Fight state that a character had
    while in no encounter has nowhere to go, and is dropped.
    """

    def __init__(self, names: Names, new_combatant: Callable[[int, int], int]) -> None:
        """`new_combatant` gives an id for that character in that encounter."""
        self.names, self._new_combatant = names, new_combatant
        self.combatant_of: dict[int, int | None] = {}  # by character, as things now stand
        self._world: dict[tuple[str, int], Any] = {}
        self._sheets: dict[int, Data] = {}
        self._fights: dict[int, Data] = {}
        self._pcs: set[int] = set()
        self._runners: dict[int, set[str]] = defaultdict(set)  # by chase
        self._log: list[_Entry] = []
        self._corrected: set[int] = set()
        self._stays: dict[tuple[int, int], int] = {}  # by character and encounter
        self._made: dict[int, tuple[int, int, Data]] = {}  # with the sheet as they left the encounter
        self._added: dict[int, list[Data]] = defaultdict(list)  # by action

    def note_encounter(self, row: Data) -> None:
        self._world |= {(name, row["id"]): row[name] for name in ("stage", "removed")}
        if row["kind"] == "firefight":
            self._fights[row["id"]] = {key: row["state"].get(key, {}) for key in ("groups", "ranges")}
        if row["kind"] == "chase":
            self._runners[row["id"]].update(row["state"].get("entrants", ()))

    def note_character(self, row: Data) -> None:
        self._world["encounter", row["id"]] = row["encounter"]
        self._sheets[row["id"]] = {key: row["sheet"][key] for key in row["sheet"].keys() & _OF_A_FIGHT}
        self._sheets[row["id"]]["comrades"] = row["sheet"].get("comrades", [])
        if row["kind"] == "pc":
            self._pcs.add(row["id"])

    def note_action(self, row: Data) -> None:
        entry, names = _Entry(row["id"], row["number"], row["status"] == "done", row["encounter"]), self.names
        for change in row["changes"]:
            model, pk, path = change["model"], change["pk"], change["path"]
            staged = model == names.old_encounter and path in (["stage"], ["removed"])
            if staged or (model == names.character and path == ["encounter" + names.key]):
                key = (path[0].removesuffix(names.key), pk)
                entry.before.setdefault(key, change["before"])
                entry.after[key] = change["after"]
            elif model == names.old_encounter and path == ["state", "entrants"] and pk in self._runners:
                self._runners[pk].update(change.get("after", ()))  # its start may since have been undone
            elif model == names.action and entry.done:
                self._corrected.add(pk)
            elif self._key_of(change) in {*_OF_A_FIGHT, "comrades"}:
                entry.changes.append(change)
        if entry.after or entry.changes:
            self._log.append(entry)

    def wind_back(self) -> None:
        """Only the present is known for certain, so the log is read from its end."""
        for character, sheet in self._sheets.items():
            combatant = self._stay(character, self._place(self._world, character))
            self.combatant_of[character] = combatant
            if combatant:
                self._made[combatant][2].update(sheet)
        for entry in sorted(self._log, key=lambda each: (each.number, each.id), reverse=True):
            stood = entry.done or entry.id in self._corrected  # a correction is an entry of its own
            self._wind_back(entry, stood=stood)
            if stood:
                self._world |= entry.before

    def _wind_back(self, entry: _Entry, *, stood: bool) -> None:
        before, after = ChainMap(entry.before, self._world), ChainMap(entry.after, self._world)
        for change in reversed(entry.changes):
            who = change["pk"]
            place = (
                self._place(before, who) or self._place(after, who) or (None if stood else entry.encounter)
            )
            if combatant := self._stay(who, place):
                self._added[entry.id][:0] = self._moved(change, combatant)
                if stood:
                    self._made[combatant][2].setdefault(change["path"][1], change["after"])
        movers = {pk for name, pk in entry.after if name == "encounter"}
        if any(name != "encounter" and pk in self._runners for name, pk in entry.after):
            movers |= self._pcs
        for who in sorted(movers):
            if (left := self._place(before, who)) != (joined := self._place(after, who)):
                change = {"model": self.names.character, "pk": who, "path": ["combatant" + self.names.key]}
                sides = {"before": self._stay(who, left), "after": self._stay(who, joined)}
                self._added[entry.id].append(change | sides)
                if stood and joined:
                    del self._stays[who, joined]

    def _place(self, world: World, character: int) -> int | None:
        """A PC who was in no fight now has a place in any chase that they were running."""
        if (encounter := world["encounter", character]) or character not in self._pcs:
            return int(encounter) if encounter else None
        chases = (pk for pk, runners in self._runners.items() if str(character) in runners)
        running = (pk for pk in chases if world["stage", pk] == "running" and not world["removed", pk])
        return max(running, default=None)

    def _stay(self, character: int, encounter: int | None) -> int | None:
        if encounter is None:
            return None
        if (character, encounter) not in self._stays:
            combatant = self._stays[character, encounter] = self._new_combatant(character, encounter)
            self._made[combatant] = (character, encounter, {})
        return self._stays[character, encounter]

    def _key_of(self, change: Data) -> str:
        """The key of a sheet that it changed. 0.1.0 recorded each of those that matter here whole."""
        model, path = change["model"], change["path"]
        return path[1] if model == self.names.character and len(path) == 2 and path[0] == "sheet" else ""

    def _moved(self, change: Data, combatant: int) -> list[Data]:
        key, sides = self._key_of(change), {side: change[side] for side in _SIDES}
        if key == "comrades":
            sides = {side: _comrades_states(value) for side, value in sides.items()}
        path = ["state", *(("uses", *_COUNTERS[key]) if key in _COUNTERS else (key,))]
        moved = {"model": self.names.combatant, "pk": combatant, "path": path} | sides
        return [moved] if sides["before"] != sides["after"] else []

    def combatants(self) -> Iterator[Data]:
        for pk, (character, encounter, sheet) in self._made.items():
            side = "party" if character in self._pcs else "enemy"
            ids = {"id": pk, "character": character, "encounter": encounter}
            yield ids | {"side": side, "state": fight_state(sheet)}

    def plan(self, action: Data) -> Any:
        """An open attack notes where its target stands, so that it follows what the GM changes next."""
        plan, fight = action.get("plan", {}), self._fights.get(action["encounter"])
        if not fight or action["status"] != "open" or action.get("wizard") != "attack":
            return plan
        return plan | {"strikes": [each | {"found": self._position(fight, each)} for each in plan["strikes"]]}

    def _position(self, fight: Data, strike: Data) -> Data:
        leader, _, comrade = strike["target"].partition("-")
        sheet = self._sheets.get(int(leader), {})
        for number, each in enumerate(sheet.get("comrades", ()), 1):
            if str(number) == comrade:
                sheet = each["who"]
        groups = {member: key for key, group in fight["groups"].items() for member in group["members"]}
        pair = sorted(groups.get(each, each) for each in (strike["attacker"].partition("-")[0], leader))
        apart: Data = fight["ranges"].get(" and ".join(pair), {})
        return apart | {key: sheet.get(key, _PLAIN[key]) for key in ("cover", "uncovered")}

    def changes(self, action: Data) -> list[Data]:
        kept, names = [], self.names
        for change in action["changes"]:
            key, where = self._key_of(change), (change["model"], change["path"])
            if key == "comrades":
                sides = {side: _lasting_comrades(change[side]) for side in _SIDES}
                kept += [change | sides] if sides["before"] != sides["after"] else []
            elif change["model"] == names.old_encounter:
                kept.append(change | {"model": names.encounter})
            elif key not in _OF_A_FIGHT and where != (names.character, ["encounter" + names.key]):
                kept.append(change)
        return kept + self._added.get(action["id"], [])
