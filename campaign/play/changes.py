"""Before and after values, down to one number inside a sheet, so that undo needs no code for each rule."""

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


def differences(before: Any, after: Any, path: Path) -> Iterator[tuple[Path, Any, Any]]:
    if before == after:
        return
    old, new = _parts(before), _parts(after)
    if old is None or new is None or (isinstance(before, list) and list(old) != list(new)):
        yield path, before, after
        return
    for key in old | new:
        yield from differences(old.get(key, UNSET), new.get(key, UNSET), (*path, key))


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
    """A dictionary's items, or those of a list of named things, such as weapons."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and value and all(isinstance(item, dict) and "name" in item for item in value):
        named = {item["name"]: item for item in value}
        return named if len(named) == len(value) else None
    return None
