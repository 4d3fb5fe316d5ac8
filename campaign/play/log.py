"""The log as one viewer may read it."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count, islice
from typing import Any

import msgspec
from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.urls import reverse

from campaign.campaigns.access import LARGEST_ID
from campaign.play.models import Action, Encounter
from campaign.play.viewer import Viewer
from rules.record import Record
from rules.story import Line

SPARE = 3
_READ = ("id", "title", "by", "status", "secret", "wizard", "number", "ended")
_COLUMNS = ", ".join(f'"{name}"' for name in _READ)
_LINES = msgspec.json.Decoder(list[Line])  # straight from the stored text
Rows = list[tuple[Any, ...]]


class Entry(Record, frozen=True):
    id: int
    url: str
    title: str
    by: str
    status: str
    secret: bool
    number: int
    ended: datetime
    story: list[Line]
    undo: bool
    again: bool


def address_of(viewer: Viewer, action_id: int) -> str:
    """As `get_absolute_url`, which is too slow for a loop."""
    return f"{_log_address(viewer.campaign.pk)}{action_id}/"


@lru_cache(maxsize=1024)
def _log_address(campaign_id: int) -> str:
    return reverse("play:actions", args=[campaign_id])


def entries(
    viewer: Viewer, encounter: Encounter | None = None, *, most: int, before: int | None = None
) -> list[Entry]:
    """The newest first. Every live page asks for these, so it is plain SQL."""
    column, owner = ("encounter_id", encounter.pk) if encounter else ("campaign_id", viewer.campaign.pk)
    query = (
        f"SELECT {_COLUMNS}, CAST(lines AS TEXT) FROM {Action._meta.db_table} "
        f"WHERE {column} = %s AND number > 0 AND number < %s {'' if viewer.is_gm else 'AND NOT secret'} "
        "ORDER BY number DESC, id DESC LIMIT %s OFFSET %s"
    )

    def fetch(start: int, many: int) -> Rows:
        with connection.cursor() as cursor:
            cursor.execute(query, [owner, before or LARGEST_ID, many, start])
            return list(cursor.fetchall())

    return list(islice(_readable(viewer, fetch, most), most))


def entries_of(viewer: Viewer, actions: QuerySet[Action], most: int) -> list[Entry]:
    actions = actions.filter(number__gt=0).order_by("-number", "-pk")
    known = actions if viewer.is_gm else actions.filter(secret=False)
    rows = known.values_list(*_READ, Cast("lines", TextField()))
    return list(islice(_readable(viewer, lambda start, many: list(rows[start : start + many]), most), most))


def _readable(viewer: Viewer, fetch: Callable[[int, int], Rows], at_a_time: int) -> Iterator[Entry]:
    """An entry whose every line is for others is passed over, so more may have to be fetched."""
    batch = at_a_time if viewer.is_gm else at_a_time + SPARE
    for start in count(0, batch):
        found = fetch(start, batch)
        for pk, title, by, status, secret, wizard, number, ended, told in found:
            lines = _LINES.decode(told)
            story, done = viewer.story(lines), status == Action.Status.DONE
            if story or not lines:
                yield Entry(
                    pk,
                    address_of(viewer, pk),
                    viewer.reads(title),
                    by,
                    status,
                    secret,
                    number,
                    ended and ended.replace(tzinfo=ended.tzinfo or UTC),  # SQLite keeps no zone
                    story,
                    undo=viewer.is_gm and done,
                    again=viewer.is_gm and not done and bool(wizard),
                )
        if len(found) < batch:
            return
