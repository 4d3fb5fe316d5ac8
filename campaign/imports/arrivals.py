"""Storing many rows a few at a time, so that other tables play on, where nobody can see them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import Error, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.campaigns.models import Campaign
from campaign.characters.models import Portrait
from campaign.imports.models import Arrival
from campaign.journal.models import Link, Picture
from campaign.play.models import Action
from rules.record import Refused

AT_A_TIME = 100
ABANDONED_AFTER = timedelta(minutes=10)


@contextmanager
def briefly() -> Iterator[None]:
    """One of many short transactions. SQLite has no queue for writers, so each leaves them as long again."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


@contextmanager
def arriving() -> Iterator[Arrival]:
    """A campaign with no members, to store rows in. To keep it afterwards, delete its arrival."""
    clear_abandoned()
    with transaction.atomic():
        hidden = Campaign.objects.create(name="An unfinished import", removed=True)
        arrival = Arrival.objects.create(campaign=hidden, worked_on=timezone.now())
    try:
        yield arrival
    finally:
        with suppress(Error):  # such as a full disk: it will be found abandoned
            _clear(Arrival.objects.filter(campaign=hidden))


def keep_alive(arrival: Arrival) -> None:
    """Call it first in each transaction that stores something."""
    if not Arrival.objects.filter(pk=arrival.pk, worked_on__isnull=False).update(worked_on=timezone.now()):
        raise Refused("The import stood still for too long, and was cleared away. Try it again.")


def clear_abandoned() -> None:
    """What a killed import left. A newer one may belong to a process that is still working."""
    _clear(Arrival.objects.filter(Q(worked_on=None) | Q(worked_on__lt=timezone.now() - ABANDONED_AFTER)))


def _clear(arrivals: QuerySet[Arrival]) -> None:
    for pk in list(arrivals.values_list("pk", flat=True)):
        if not arrivals.filter(pk=pk).update(worked_on=None):
            continue
        # Those that would otherwise go in great numbers with one row come first.
        paths: dict[Any, str] = {Action: "campaign", Picture: "page__campaign", Link: "page__campaign"}
        paths |= {Portrait: "character__campaign"}
        paths |= {each.related_model: each.field.name for each in Campaign._meta.related_objects}
        for model, path in paths.items():
            rows = model._default_manager.filter(**{path: pk}).order_by()
            while model is not Arrival and (some := list(rows.values_list("pk", flat=True)[:AT_A_TIME])):
                with briefly():
                    model._default_manager.filter(pk__in=some).only("pk").delete()
        Campaign.objects.filter(pk=pk).delete()
