"""The log as one viewer may read it."""

from dataclasses import dataclass
from datetime import datetime

import msgspec
from django.db.models import QuerySet
from django.urls import reverse

from campaign.play.models import Action, Encounter
from campaign.play.viewer import Viewer
from rules.story import Line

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
    actions = actions.filter(number__gt=0).order_by("-number", "-pk")
    if not viewer.is_gm:
        actions = actions.filter(secret=False)
    address = reverse("play:actions", args=[viewer.campaign.pk])
    return [
        Entry(
            pk,
            f"{address}{pk}/",
            viewer.reads(title),
            by,
            status,
            secret,
            number,
            ended,
            viewer.story(msgspec.convert(lines, list[Line])),
            undo=viewer.is_gm and status == Action.Status.DONE,
            again=viewer.is_gm and status != Action.Status.DONE and bool(wizard),
        )
        for pk, title, by, status, secret, wizard, lines, number, ended in actions.values_list("pk", *_READ)[
            :most
        ]
    ]
