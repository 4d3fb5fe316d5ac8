"""The sheets of an Excel workbook, as text."""

import datetime
import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from campaign.imports.readers.limits import MOST_ROWS, check_rows
from campaign.imports.readers.spreadsheets.separated import SPARE_ROWS
from campaign.imports.readers.spreadsheets.tables import Line, line_of
from campaign.imports.readers.zips import open_zip
from rules.record import Refused

MOST_CELLS = 3_000_000  # empty ones too


def sheets_of(data: bytes) -> dict[str, list[Line]]:
    open_zip(data).close()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and other things that we do not read
            return _sheets(data)
    except Refused:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part causes
        raise Refused("That is not an .xlsx workbook, or it is damaged. Save it again.") from error


def _sheets(data: bytes) -> dict[str, list[Line]]:
    sheets: dict[str, list[Line]] = {}
    cells = filled = 0
    for (title, number, saved), (_, _, typed) in zip(_rows(data, True), _rows(data, False), strict=True):
        cells += len(saved) + 1
        if cells > MOST_CELLS:
            raise Refused(
                f"That is over the limit of {MOST_CELLS:,} cells. Copy the table to a new workbook."
            )
        lines = sheets.setdefault(title, [])
        # A formula that was never worked out has no saved value. It is shown as it was typed.
        texts = [
            _text(formula if value is None else value) for value, formula in zip(saved, typed, strict=True)
        ]
        if any(texts) and (line := line_of(f"Row {number} of “{title}”", texts)):
            lines.append(line)
            filled += 1
            if filled > MOST_ROWS:
                check_rows(filled - SPARE_ROWS)
    return sheets


def _rows(data: bytes, saved_values: bool) -> Iterator[tuple[str, int, tuple[object, ...]]]:
    import openpyxl

    book: Any = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=saved_values, keep_links=False
    )
    with closing(book):
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs write them wrongly
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                yield sheet.title, number, values


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.15g}"
        case datetime.date():
            return value.isoformat()[:10]
        case _:
            return str(value)
