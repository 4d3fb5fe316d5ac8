"""Trading one set of ids for another: a site's for an archive's, or an archive's for a site's."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec

from rules.record import Refused
from rules.story import GM

NOBODY = 0  # no row has this id
_ID = r"([0-9]{1,18})"
_CHARACTER = re.compile(rf"(g?){_ID}(-[0-9]+)?")
_SIDE = re.compile(rf"(side){_ID}([ab](?:-.*)?)")
_BRANCH = re.compile(r"(by|of)?(g?[0-9]+(?:-[0-9]+)?)")
PICKS_OF_PEOPLE = {"quarry", "room"}  # the kinds of question whose options are characters


@dataclass(frozen=True)
class Numbering:
    """Old ids to new, by section. No old id passes through, so none can reach another campaign's rows."""

    sections: Mapping[str, Mapping[int, int]]

    def row(self, section: str, old: object) -> int:
        if type(old) is not int or old not in self.sections[section]:
            raise Refused(f"it refers to something that is not among the {section}")
        return self.sections[section][old]

    def mention(self, section: str, old: int | str) -> int:
        """A record may mention someone who was never here, such as the original of a copied comrade."""
        return self.sections[section].get(int(old), NOBODY)

    def key(self, old: str) -> str:
        """A member's own seat becomes nobody's, since no member travels."""
        if old in {"", GM}:
            return old
        for pattern, section in ((_CHARACTER, "characters"), (_SIDE, "encounters")):
            if found := pattern.fullmatch(old):
                return f"{found[1]}{self.mention(section, found[2])}{found[3] or ''}"
        return str(NOBODY)

    def marked(self, mark: str, old: Any) -> Any:
        """A value that has one of the marks of `rules.ids`."""
        if mark == "encounter":
            return self.mention("encounters", old)
        if mark == "pair":
            return " and ".join(sorted(map(self.key, old.split(" and "))))
        if mark == "turn":
            round_number, _, acting = old.partition(".")
            return f"{round_number}.{self.key(acting)}"
        return self.key(old)

    def answer(self, given: dict[str, Any]) -> dict[str, Any]:
        """A d100 procedure names its branches after characters, as in `by7.caught.9.spray#1`."""
        name, _, nth = given["key"].partition("#")
        *branches, kind = name.split(".")
        answer = given["answer"]
        if kind in PICKS_OF_PEOPLE:
            value = answer["value"]
            picked = (
                [self.key(str(each)) for each in value] if isinstance(value, list) else self.key(str(value))
            )
            answer = answer | {"value": picked}
        return given | {"key": ".".join([*map(self._branch, branches), f"{kind}#{nth}"]), "answer": answer}

    def _branch(self, name: str) -> str:
        found = _BRANCH.fullmatch(name)
        return (found[1] or "") + self.key(found[2]) if found else name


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
