"""Cases: a procedure with its dice already rolled, read from JSON. `docs/cases.md` gives the format."""

import re
from typing import Any

import msgspec

from rules.cases import allocation, at_the_table, chase, d100, evasion, fear, ogres, played
from rules.cases.script import Script
from rules.record import Refused, to_data
from rules.replay import run

PROCEDURES = {
    name: procedure
    for module in (d100, chase, fear, at_the_table, allocation, evasion, ogres)
    for name, procedure in module.PROCEDURES.items()
}


class Case(msgspec.Struct, frozen=True):
    """Other keys, such as `title` and `expect`, are the writer's own."""

    procedure: str
    setup: dict[str, Any] = {}
    answers: dict[str, Any] = {}


def resolve(case: object) -> dict[str, Any]:
    """One case's result, or `{"refused": why}`."""
    try:
        parsed = msgspec.convert(case, Case)
        if parsed.procedure.startswith(played.PREFIX):
            return played.replay(parsed.procedure, parsed.setup, parsed.answers)
        if parsed.procedure not in PROCEDURES:
            known = ", ".join(PROCEDURES)
            raise Refused(f"There is no procedure called “{parsed.procedure[:40]}”. There are: {known}.")
        progress = run(PROCEDURES[parsed.procedure](parsed.setup), Script(parsed.answers))
    except msgspec.ValidationError as error:
        return {"refused": f"The case is malformed: {error}"}
    except Refused as refusal:
        return {"refused": str(refusal)}
    result: dict[str, Any] = to_data(progress.outcome)
    return result | {"log": [line.text for line in progress.lines]}


def resolve_json(data: bytes) -> tuple[object, bool]:
    """The result of a file that holds a case or a list of them, and whether any was refused."""
    try:
        cases = _decode(_text(data).encode())
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        return {"refused": f"The file is not JSON that can be read: {error}"}, True
    results = [resolve(case) for case in (cases if isinstance(cases, list) else [cases])]
    return results if isinstance(cases, list) else results[0], any("refused" in result for result in results)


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
