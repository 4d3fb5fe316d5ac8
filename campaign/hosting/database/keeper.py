"""Looking after the data while the site runs: backups on starting, during play and on stopping."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import Error, connection

from campaign.hosting.database.backup import BackupError, Occasion, back_up, kept, made_at
from campaign.hosting.database.preflight import check_not_lost, check_sound
from campaign.hosting.database.watch import (
    database_is_lost,
    may_have_changed,
    rescue,
    sqlite_file,
    start_watching,
)
from campaign.hosting.environment import CannotStart
from campaign.hosting.faults import diagnose

BACK_UP_EVERY = 15 * 60  # seconds, while anything changes
LOOK_EVERY = 1

log = logging.getLogger(__name__)


@contextmanager
def keeping() -> Iterator[None]:
    """Afterwards the database's one file holds everything, and so does the newest backup."""
    start_watching()
    stopping = threading.Event()
    keeper = threading.Thread(target=_keep, args=[stopping], name="keeper", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _keep(stopping: threading.Event) -> None:
    due = 0.0
    while not database_is_lost():
        if time.monotonic() >= due:
            _clear_imports()
            back_up_if_due()
            due = time.monotonic() + BACK_UP_EVERY
        if stopping.wait(LOOK_EVERY) and not database_is_lost():
            _checkpoint()
            return back_up_if_due()
    rescue()


def back_up_if_due() -> None:
    """Never of an empty or damaged database, which would push out the good ones."""
    if not may_have_changed.is_set() and date.today() in {
        made_at(each).date() for each in kept(Occasion.DAILY)
    }:
        return
    may_have_changed.clear()
    try:
        check_not_lost()
        check_sound()
        log.info("Backed up to %s", back_up(Occasion.DAILY))
    except (BackupError, CannotStart, Error, OSError) as error:
        may_have_changed.set()
        log.error("No backup was made: %s %s", error, diagnose(error) or "")
    finally:
        if not connection.in_atomic_block:
            connection.close()


def _clear_imports() -> None:
    from campaign.imports.arrivals import clear_abandoned  # models need Django to have been set up

    try:
        clear_abandoned()
    except Error as error:
        log.error("An unfinished import could not be cleared away: %s", error)


def _checkpoint() -> None:
    if file := sqlite_file():
        try:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except Error as error:
            log.error("The last changes are still in %s-wal: keep it beside the database. %s", file, error)
