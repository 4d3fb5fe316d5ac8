"""A row's changes in the table's words. A game's models say what only they know."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import UNSET

from campaign.play.changes import Change, Path, value_at

LONGEST = 60


class Wording:
    """Names a row's values, and knows which of them are running totals."""

    labels: ClassVar[Mapping[str, str]] = {}  # by key; a blank one is left out of a name
    totals: ClassVar[frozenset[str]] = frozenset()
    lists: ClassVar[frozenset[str]] = frozenset()  # of names, each of which stands by itself

    def __init__(self, row: Any) -> None:
        self.row = row

    def name(self, path: Path) -> str:
        """The row, and then the words for each key of the path."""
        words = (self.step(path[: depth + 1]) for depth in range(len(path)))
        return f"{self.row}: {' '.join(filter(None, words))}".removesuffix(": ")

    def step(self, path: Path) -> str:
        """The word for the last key of a path."""
        key = path[-1]
        if key in self.labels:
            return self.labels[key]
        held = value_at(getattr(self.row, path[0]), path[1:])
        return self.title_of(held) or ("" if key.isdigit() else key.removesuffix("_id").replace("_", " "))

    def title_of(self, value: Any) -> str:
        return str(value.get("label") or value.get("name") or "") if isinstance(value, dict) else ""

    def shown(self, path: Path, value: Any) -> str:
        if value is UNSET or value in (None, "", [], {}):
            return "none"
        if len(path) == 1 and (other := self.row._meta.get_field(path[0]).related_model):
            return str(other._default_manager.filter(pk=value).first() or "none")
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return ", ".join(self.shown(path, each) for each in value)
        if isinstance(value, dict):
            return (
                self.title_of(value)
                or ", ".join(
                    self.title_of(each)
                    or f"{self.step((*path, key))} {self.shown((*path, key), each)}".strip()
                    for key, each in value.items()
                    if each
                )
                or "as usual"
            )
        return str(value) if len(str(value)) <= LONGEST else f"{str(value)[:LONGEST]}…"

    def given_back(self, change: Change, now: Any) -> Any:
        """A total or a list of names, less what a change did to it. None for any other value."""
        values = (change.before, change.after, now)
        began = 0 if change.before is UNSET else change.before  # a record may leave out its defaults
        if change.path[-1] in self.totals and all(type(each) is int for each in (began, change.after, now)):
            total, most = now + began - change.after, self.most(change.path)
            return max(0, total if most is None else min(total, max(now, most)))
        if change.path[-1] in self.lists and all(isinstance(each, list) for each in values):
            kept = [name for name in now if name in change.before or name not in change.after]
            return kept + [name for name in change.before if name not in (*change.after, *kept)]
        return None

    def most(self, path: Path) -> int | None:
        """How high a total can be refilled."""
        return None
