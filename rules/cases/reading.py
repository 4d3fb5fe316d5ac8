"""From the bytes of a file to its cases, and from each case to a result or a refusal."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import msgspec

from rules.questions import NO, YES, Answer, Checklist, Choice, How, Note, Roll
from rules.record import Refused
from rules.replay import Asked

Data = dict[str, Any]


class Case(msgspec.Struct, frozen=True):
    """Other keys, such as `title` and `expect`, are the writer's own."""

    procedure: str
    setup: Data = {}
    answers: Data = {}


def result_of(case: object, work: Callable[[Case], Data]) -> Data:
    try:
        return work(msgspec.convert(case, Case))
    except msgspec.ValidationError as error:
        return {"refused": f"The case is malformed: {error}"}
    except Refused as refusal:
        return {"refused": str(refusal)}


def results_of(data: bytes, result: Callable[[object], Data]) -> tuple[object, bool]:
    """The result of a file that holds a case or a list of them, and whether any was refused."""
    try:
        cases = _decode(_text(data).encode())
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        return {"refused": f"The file is not JSON that can be read: {error}"}, True
    results = [result(case) for case in (cases if isinstance(cases, list) else [cases])]
    return results if isinstance(cases, list) else results[0], any("refused" in each for each in results)


def _decode(text: bytes) -> Any:
    """Point at a fault by its line, which an editor can find, and not by its byte."""
    if not text.strip():
        raise Refused("it is empty.")
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        found = re.fullmatch(r"(?:JSON is malformed: )?(.*) \(byte (\d+)\)", str(error))
        if found is None:
            raise
        fault, at = found[1], int(found[2])
        line = text.count(b"\n", 0, at) + 1
        near = text[at : at + 20].decode(errors="ignore").partition("\n")[0].strip()
        raise Refused(f"{fault} on line {line}, at “{near}”.") from error


def _text(data: bytes) -> str:
    """Windows editors and PowerShell save UTF-16, a byte-order mark, or their own code page."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


class Script:
    """A list is used up in order, and a single value answers every such question."""

    def __init__(self, answers: dict[str, Any]) -> None:
        self.answers = answers
        self.used: Counter[str] = Counter()

    def __call__(self, asked: Asked) -> Answer | None:
        question = asked.question
        if isinstance(question, Roll):
            faces = self._take(asked.name, question.dice.count)
            if len(faces) < question.dice.count:
                raise Refused(f"The roll “{asked.name}” is missing: {question.prompt}, {question.dice}.")
            if any(type(face) is not int for face in faces):
                raise Refused(f"The roll “{asked.name}” must be whole numbers.")
            return Answer(tuple(faces), How.TYPED)
        given = [value for value in self._take(asked.name, 1) if value is not None]
        if isinstance(question, Choice):
            return Answer(option_key(given[0]) if given else question.passive or question.options[0].key)
        if isinstance(question, Checklist):
            ticked = given[0] if given and isinstance(given[0], list) else given
            return Answer(tuple(map(option_key, ticked)))
        if isinstance(question, Note) and not given:
            raise Refused(f"The note “{asked.name}” is missing: {question.prompt}")
        return Answer(given[0]) if given else None

    def _take(self, name: str, count: int) -> list[Any]:
        """A dotted name falls back to its beginning: `save` answers `save.Boy.lasgun`."""
        while name and name not in self.answers:
            name = name.rpartition(".")[0]
        given = self.answers.get(name)
        if not isinstance(given, list):
            return [] if given is None else [given] * count
        start = self.used[name]
        self.used[name] += count
        return given[start : start + count]


def option_key(value: object) -> str:
    if isinstance(value, bool):
        return YES if value else NO
    return str(value)
