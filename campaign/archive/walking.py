"""Following stored JSON along its type, to the values that `rules.ids` marks as ids."""

from collections.abc import Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec

from campaign.archive.numbering import Numbering
from rules.record import Refused

_LISTS = {list, tuple, frozenset}


def renumbered(data: Any, shape: Any, numbering: Numbering, mark: str = "") -> Any:
    """A copy of data that fits its shape, with new ids and nothing else changed."""
    shape, mark = _bare(shape, mark)
    if not isinstance(data, dict | list):
        is_id = mark and isinstance(data, int if mark == "encounter" else str)
        return numbering.marked(mark, data) if is_id else data
    if not (mark or _has_ids(shape)):
        return data
    if isinstance(data, list):
        return [renumbered(item, get_args(shape)[0], numbering, mark) for item in data]
    if not mark and (fields := _fields(shape)) and data.keys() <= fields.keys():
        return data | {
            key: renumbered(data[key], fields[key], numbering) for key in _with_ids(shape) if key in data
        }
    parts = ((*_step(shape, key, numbering, mark), value) for key, value in data.items())
    return {key: renumbered(value, inner, numbering, mark) for key, inner, value in parts}


def follow(path: Sequence[str], shape: Any, numbering: Numbering) -> tuple[list[str], Any, str]:
    """A path within a shape, as undo writes one: with new ids, and the shape and mark of what is there."""
    keys, mark = [], ""
    for old in path:
        shape, mark = _bare(shape, mark)
        key, shape = _step(shape, old, numbering, mark)
        keys.append(key)
    return keys, shape, mark


def _step(shape: Any, key: str, numbering: Numbering, mark: str) -> tuple[str, Any]:
    if shape is Any:
        return key, Any
    if get_origin(shape) is dict:
        keys, values = get_args(shape)
        return renumbered(key, keys, numbering, mark), values
    if get_origin(shape) in _LISTS:  # undo goes into a list by its items' names
        return key, get_args(shape)[0]
    if key not in _fields(shape):
        raise Refused(f"“{key[:40]}” is not part of it")
    return key, _fields(shape)[key]


@cache
def _bare(shape: Any, mark: str) -> tuple[Any, str]:
    """A type without its annotations or its `| None`, and the mark that is in force."""
    if get_origin(shape) is Annotated:
        inner, *notes = get_args(shape)
        marks = [note.extra["ids"] for note in notes if "ids" in (getattr(note, "extra", None) or {})]
        return _bare(inner, marks[0] if marks else mark)
    if get_origin(shape) in {Union, UnionType}:
        options = [each for each in get_args(shape) if each is not NoneType]
        return _bare(options[0], mark) if len(options) == 1 else (Any, mark)
    return shape, mark


@cache
def _fields(shape: Any) -> dict[str, Any]:
    is_record = isinstance(shape, type) and issubclass(shape, msgspec.Struct)
    return {field.encode_name: field.type for field in msgspec.structs.fields(shape)} if is_record else {}


@cache
def _with_ids(shape: Any) -> list[str]:
    return [key for key, inner in _fields(shape).items() if _has_ids(inner)]


@cache
def _has_ids(shape: Any) -> bool:
    """Most of a sheet has none, and need not be walked."""
    seen, waiting = set(), [shape]
    while waiting:
        each, mark = _bare(waiting.pop(), "")
        if mark:
            return True
        if each not in seen:
            seen.add(each)
            waiting += [*get_args(each), *_fields(each).values()]
    return False
