import contextlib
import random

import msgspec
import pytest

from campaign.imports.readers.files import parse_json
from rules.record import Refused


def test_brackets_and_escapes_in_a_string_are_only_text():
    text = '\ufeff{"a": "' + "[" * 99 + r'\" \\u0000 \ud83d\udc80", "b": [1, 2.5]}'
    assert parse_json(text) == {"a": "[" * 99 + '" \\u0000 💀', "b": [1, 2.5]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 65 + "]" * 65, "64 levels"),
        ("9" * 5000, "too large"),
        ("[1e999]", "too large"),
        ("[NaN]", "not a number"),
        ('[\n"\\u0000"]', "Line 2.*NUL"),
        ('["\\ud83d"]', "half of a character"),
        ('["\udc80"]', "half of a character"),
        ('{"a":\n[1,', "cut short at line 2"),
        ('{"a":\n"las', "cut short at line 2"),
        ('{"a": 1\n"b": 2}', "line 2, column 1"),
    ],
)
def test_json_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_json(text)


def test_whatever_is_read_can_be_stored():
    chance = random.Random(6)
    pieces = [*'"\\[]{},:\0', "\\ud83d", "\\udc80", "\\u0000", "1e400", "9" * 30, ""]
    for _ in range(3000):
        text = '{"name": "Vex of the sump", "list": [1, 2.5, null]}'
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 1) :]
        with contextlib.suppress(Refused):
            stored = msgspec.json.encode(parse_json(text))
            assert b"\\u0000" not in stored.replace(b"\\\\", b"")
