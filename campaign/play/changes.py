"""Before and after values, down to one number inside a field, so that undo needs no code for each rule."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from rules.record import Record

Path = tuple[str, ...]


class Change(Record, frozen=True):
    """One value of one row. `UNSET` is a value that is not there."""

    model: str
    pk: int
    path: Path  # a field, then keys within it
    before: Any = UNSET
    after: Any = UNSET

    @property
    def reversed(self) -> "Change":
        return self.but(before=self.after, after=self.before)


def differences(before: Any, after: Any, path: Path) -> Iterator[tuple[Path, Any, Any]]:
    if before == after:
        return
    old, new = _named(before), _named(after)
    if old is None or new is None or (isinstance(before, list) and list(old) != list(new)):
        yield path, before, after
        return
    for key in old | new:
        yield from differences(old.get(key, UNSET), new.get(key, UNSET), (*path, key))


def in_detail(change: Change, now: Any = UNSET) -> Iterator[Change]:
    """A list is recorded whole, to keep its order. This tells which of its items changed, and how."""
    if change.before == change.after:
        return
    values = [change.before, change.after, *([] if now is UNSET else [now])]
    # Things without names are known by their places, which hold only while the list keeps its length.
    by_name = all(_named(each) is not None for each in values)
    by_place = all(_parts(each) and not _named(each) and len(each) == len(values[0]) for each in values)
    if not (by_name or by_place):
        yield change
        return
    for key in (_parts(change.before) or {}) | (_parts(change.after) or {}):
        before, after, current = (value_at(each, (key,)) for each in (change.before, change.after, now))
        yield from in_detail(change.but(path=(*change.path, key), before=before, after=after), current)


def overlap(one: Path, other: Path) -> bool:
    """Whether they are the same value, or one holds the other."""
    return all(mine == theirs for mine, theirs in zip(one, other, strict=False))


def value_at(whole: Any, path: Path) -> Any:
    for key in path:
        whole = (_parts(whole) or {}).get(key, UNSET)
    return whole


def with_value(whole: Any, path: Path, value: Any) -> Any:
    """A copy, with one value replaced. If what held the value has gone, nothing changes."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    parts = _parts(whole)
    if parts is None or (rest and key not in parts):
        return whole
    parts = parts | {key: with_value(parts.get(key, UNSET), rest, value)}
    if parts[key] is UNSET:
        del parts[key]
    return list(parts.values()) if isinstance(whole, list) else parts


def _parts(value: Any) -> dict[str, Any] | None:
    if (named := _named(value)) is None and _is_a_list_of_things(value):
        return {str(place): item for place, item in enumerate(value)}
    return named


def _named(value: Any) -> dict[str, Any] | None:
    """A dictionary's items, or those of a list of named things."""
    if isinstance(value, dict):
        return value
    if _is_a_list_of_things(value) and all("name" in item for item in value):
        named = {item["name"]: item for item in value}
        return named if len(named) == len(value) else None
    return None


def _is_a_list_of_things(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
