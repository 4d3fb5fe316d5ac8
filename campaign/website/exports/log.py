"""The log as a spreadsheet: a row for each line that the viewer may read, the oldest first."""

from collections.abc import Iterator
from datetime import UTC

import msgspec

from campaign.play.models import Action
from campaign.play.viewer import Viewer
from campaign.website.exports.spreadsheet import csv_lines
from rules.story import VEIL_MARKS, Line

HEADER = ("Entry", "When", "By", "Action", "Status", "What happened", "Dice", "Working")
_UNMARKED = str.maketrans("", "", VEIL_MARKS)


def log_csv(viewer: Viewer) -> Iterator[bytes]:
    return csv_lines(HEADER, _rows(viewer))


def _rows(viewer: Viewer) -> Iterator[list[str | int]]:
    actions = Action.objects.filter(campaign=viewer.campaign, number__gt=0).order_by("number", "pk")
    known = actions if viewer.is_gm else actions.filter(secret=False)
    entry = 0  # counted afresh, so that no gap shows where a secret was
    for ended, by, title, status, lines in known.values_list(
        "ended", "by", "title", "status", "lines"
    ).iterator(chunk_size=500):
        story = viewer.story(msgspec.convert(lines, list[Line])) if lines else [Line("")]
        entry += bool(story)
        when = f"{ended.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC" if ended else ""
        for line in story:
            cells = [when, by, viewer.reads(title), status, line.text, _dice(line), _working(line)]
            yield [entry, *(cell.translate(_UNMARKED) for cell in cells)]


def _dice(line: Line) -> str:
    dice = line.dice
    return f"d{dice.sides}: {' '.join(map(str, dice.faces))}" if dice and not dice.counted else ""


def _working(line: Line) -> str:
    if line.sum is None:
        return ""
    return f"{', '.join(f'{term.label} {term.value}' for term in line.sum.terms)}: {line.sum.total}"
