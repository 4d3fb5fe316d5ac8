"""The log as one viewer may read it."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from itertools import count, islice
from typing import TYPE_CHECKING

import msgspec
from django.db.models import QuerySet
from django.urls import reverse

from campaign.play.models import Action
from campaign.play.viewer import Viewer
from rules.record import Record
from rules.story import Line

if TYPE_CHECKING:
    from campaign.encounters.models import Encounter

SPARE = 3
_READ = ("id", "title", "by", "status", "secret", "wizard", "number", "ended", "undone", "lines")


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
    redo: bool
    again: bool


def entries(
    viewer: Viewer, encounter: Encounter | None = None, *, most: int, before: int | None = None
) -> list[Entry]:
    """The newest first."""
    actions = encounter.actions.all() if encounter else viewer.campaign.actions.all()
    return entries_of(viewer, actions.filter(number__lt=before) if before else actions, most)


def entries_of(viewer: Viewer, actions: QuerySet[Action], most: int) -> list[Entry]:
    actions = actions.filter(number__gt=0).order_by("-number", "-pk")
    return list(islice(_readable(viewer, actions, most), most))


def _readable(viewer: Viewer, actions: QuerySet[Action], at_a_time: int) -> Iterator[Entry]:
    """An entry whose every line is for others is passed over, so more may have to be fetched."""
    known = actions if viewer.is_gm else actions.filter(secret=False)
    rows = known.values_list(*_READ)
    batch = at_a_time if viewer.is_gm else at_a_time + SPARE
    for start in count(0, batch):
        found = list(rows[start : start + batch])
        for pk, title, by, status, secret, wizard, number, ended, undone, told in found:
            lines = msgspec.convert(told, list[Line])
            story, done = viewer.story(lines), status == Action.Status.DONE
            if story or not lines:
                yield Entry(
                    pk,
                    reverse("play:action", args=[viewer.campaign.pk, pk]),
                    viewer.reads(title),
                    by,
                    Action.Status.DONE.value if status == Action.Status.NOTED else status,
                    secret,
                    number,
                    ended,
                    story,
                    undo=viewer.is_gm and done,
                    redo=viewer.is_gm and (status == Action.Status.UNDONE or bool(undone)),
                    again=viewer.is_gm and not done and bool(wizard),
                )
        if len(found) < batch:
            return
