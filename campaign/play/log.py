"""The log as one viewer may read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count, islice

import msgspec
from django.db.models import QuerySet
from django.urls import reverse

from campaign.play.models import Action, Encounter
from campaign.play.viewer import Viewer
from rules.story import Line

SPARE = 3
_READ = ("title", "by", "status", "secret", "wizard", "lines", "number", "ended")


@dataclass(frozen=True)
class Entry:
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


def entries(
    viewer: Viewer, encounter: Encounter | None = None, *, most: int, before: int | None = None
) -> list[Entry]:
    """The newest first."""
    actions = Action.objects.filter(
        **{"encounter": encounter} if encounter else {"campaign": viewer.campaign}
    )
    return entries_of(viewer, actions.filter(number__lt=before) if before else actions, most)


def entries_of(viewer: Viewer, actions: QuerySet[Action], most: int) -> list[Entry]:
    return list(islice(_readable(viewer, actions, most), most))


def _readable(viewer: Viewer, actions: QuerySet[Action], at_a_time: int) -> Iterator[Entry]:
    """An entry whose every line is for others is passed over, so more may have to be fetched."""
    actions = actions.filter(number__gt=0).order_by("-number", "-pk")
    rows = (actions if viewer.is_gm else actions.filter(secret=False)).values_list("pk", *_READ)
    address = reverse("play:actions", args=[viewer.campaign.pk])
    batch = at_a_time if viewer.is_gm else at_a_time + SPARE
    for start in count(0, batch):
        found = list(rows[start : start + batch])
        for pk, title, by, status, secret, wizard, lines, number, ended in found:
            story = viewer.story(msgspec.convert(lines, list[Line]))
            if story or not lines:
                undo = viewer.is_gm and status == Action.Status.DONE
                again = viewer.is_gm and status != Action.Status.DONE and bool(wizard)
                yield Entry(
                    pk,
                    f"{address}{pk}/",
                    viewer.reads(title),
                    by,
                    status,
                    secret,
                    number,
                    ended,
                    story,
                    undo,
                    again,
                )
        if len(found) < batch:
            return
