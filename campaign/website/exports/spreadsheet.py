"""CSV that a spreadsheet shows as it was written."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

BOM = "\N{ZERO WIDTH NO-BREAK SPACE}"
AS_TEXT = "'"
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠']|[\t\r\n]")
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|"
    "nov(ember)?|dec(ember)?"
)
_WORDS_OF_A_VALUE = re.compile(rf"{_MONTHS}|[ap]m?|[est]|true|false", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")


def as_text(text: str) -> str:
    """An apostrophe goes before anything that could be taken for a formula, a number, a date or a time."""
    is_value = all(_WORDS_OF_A_VALUE.fullmatch(word[0]) for word in _WORD.finditer(text)) and (
        any(map(str.isdigit, text)) or text.strip().lower() in {"true", "false"}
    )
    return AS_TEXT + text if is_value or _FORMULA.match(text) else text


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> Iterator[bytes]:
    yield BOM.encode() + _line(header)
    yield from map(_line, rows)


def _line(cells: Sequence[str | int]) -> bytes:
    """Text is always quoted, for a spreadsheet that splits on semicolons."""
    line = StringIO()
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue().encode()
