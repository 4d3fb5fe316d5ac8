"""JSON from strangers, refused unless everything in it can be stored and shown."""

import json
import re
from itertools import accumulate

from campaign.imports.readers.limits import DEEPEST_NESTING
from rules.record import Refused

MOST_DIGITS = 40
LARGEST_NUMBER = 2**63 - 1
# The closing quote is optional so that a string that never ends is scanned once.
STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
NOT_BRACKETS = re.compile(r"[^\[\]{}]+")
ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|(u0000|ud[89a-f]..)|.)", re.IGNORECASE)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def parse_json(text: str, first_line: int = 1) -> object:
    """One JSON document. `first_line` is where it starts in its file, for the messages."""
    text = text.removeprefix("\ufeff")
    _check_nesting(text)
    _check_characters(text, first_line)
    try:
        return json.loads(
            text, parse_int=_whole, parse_float=_fraction, parse_constant=_fraction, strict=False
        )
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise Refused(f"The JSON is cut short at line {line}. Export it again, whole.") from None
        cause = f"line {line}, column {error.colno} ({error.msg.removesuffix(' at').lower()})"
        raise Refused(f"The JSON is damaged at {cause}. Mend that, or export it again.") from None


def _check_nesting(text: str) -> None:
    brackets = NOT_BRACKETS.sub("", STRING.sub("", text))
    if any(depth > DEEPEST_NESTING for depth in accumulate(1 if mark in "[{" else -1 for mark in brackets)):
        raise Refused(f"The JSON is nested past the limit of {DEEPEST_NESTING} levels. Export it again.")


def _check_characters(text: str, first_line: int) -> None:
    found = UNSTORABLE.search(text) or next((escape for escape in ESCAPE.finditer(text) if escape[1]), None)
    if found:
        line = first_line + text.count("\n", 0, found.start())
        raise Refused(
            f"Line {line} of the JSON holds a NUL or half of a character, which is not text. Remove it."
        )


def _whole(digits: str) -> int:
    _fraction(digits)
    return int(digits)


def _fraction(digits: str) -> float:
    if len(digits) > MOST_DIGITS or not abs(float(digits)) < LARGEST_NUMBER:
        raise Refused(
            f"The JSON holds a number that is too large or not a number ({digits[:20]}). Mend that."
        )
    return float(digits)
