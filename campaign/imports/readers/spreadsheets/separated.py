"""Text whose cells are divided by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from campaign.imports.readers.limits import MOST_ROWS, check_rows
from campaign.imports.readers.spreadsheets.tables import LONGEST_CELL, Line, header_of, line_of, upright
from rules.record import Refused

SEPARATORS = "\t;,|"
SAMPLE, SAMPLE_ROWS = 64 * 1024, 60
SPARE_ROWS = 100  # for titles and headers


def sample_of(text: str) -> tuple[str, list[Line]] | None:
    """The separator that shows the fullest header, and the first lines as it divides them."""
    best, most = None, 0
    for separator in SEPARATORS:
        try:
            lines = upright(list(islice(_lines(text[:SAMPLE], separator, strict=False), SAMPLE_ROWS)))
        except Refused:
            continue
        headers = filter(None, (header_of(line.cells) for line in lines))
        known = max((sum(map(bool, header.keys)) for header in headers), default=0)
        if known > most:
            best, most = (separator, lines), known
    return best


def lines_of(text: str) -> list[Line]:
    sample = sample_of(text)
    separator = sample[0] if sample else max(SEPARATORS, key=text[:SAMPLE].count)
    # An odd number of quotes may be an inch mark, or a cell that swallows the rest of the file.
    strict = text.count('"') % 2 == 1 and separator != "|"
    lines = list(islice(_lines(text, separator, strict=strict), MOST_ROWS + SPARE_ROWS))
    check_rows(len(lines) - SPARE_ROWS + 1)
    return lines


def _lines(text: str, separator: str, *, strict: bool) -> Iterator[Line]:
    source = io.StringIO(text.lstrip("\ufeff"), newline=None)
    rows = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            if separator == "|":
                cells = [re.sub(r"\*\*|`", "", cell) for cell in cells]
            if any(cells) and (line := line_of(f"Row {number}", cells)):
                yield line
    except csv.Error:
        raise Refused(
            f"Row {number + 1} has a quotation mark that is never closed, or a cell of over "
            f"{LONGEST_CELL:,} characters. Mend it, or save the file again."
        ) from None
