"""What `serve` makes sure of before it changes anything."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.recorder import MigrationRecorder

from campaign.hosting.database.backup import clear_partials
from campaign.hosting.database.locks import serving, upkeep
from campaign.hosting.database.upgrade import upgrade_database
from campaign.hosting.database.watch import sqlite_file
from campaign.hosting.environment import CannotStart
from campaign.hosting.faults import Fault, Unavailable, diagnose

LEAST_ROOM = 2 * 1024 * 1024  # bytes: an empty site, with its log
MARK = "in-use"


@contextmanager
def prepared(port: int) -> Iterator[None]:
    """A sound, upgraded database, which nobody can restore over until the block ends."""
    lock = serving(port)
    try:
        check_room()
        check_access()
        with upkeep():
            clear_partials()
            check_not_lost()
            check_sound()
            upgrade_database()
            Path(settings.DATA_DIR, MARK).touch()
            lock.acquire()
    except (Unavailable, Error, OSError) as error:
        if not (fault := diagnose(error)):
            raise
        name, said = connection.settings_dict["NAME"], " ".join(str(error).split())
        raise refusal(fault, said and f"Its database, {name}, cannot be opened: {said}") from error
    try:
        yield
    finally:
        lock.release()


def refusal(fault: Fault, detail: str) -> CannotStart:
    lines = [str(fault), detail, f"The data folder is {settings.DATA_DIR}"]
    return CannotStart("\n".join(filter(None, lines)))


def check_room() -> None:
    if shutil.disk_usage(settings.DATA_DIR).free < LEAST_ROOM:
        raise Unavailable(Fault.FULL)


def check_access() -> None:
    """SQLite would open a read-only file happily, and fail at the first tap."""
    file = sqlite_file()
    for path in [settings.DATA_DIR, *(file.parent.glob(f"{file.name}*") if file else [])]:
        if not os.access(path, os.W_OK):
            raise refusal(Fault.READ_ONLY, f"{path} is read-only.")


def check_not_lost() -> None:
    """Starting afresh would hide the loss, and backups of nothing would push out the good ones."""
    backups = sorted(Path(settings.DATA_DIR, "backups").glob("*.sqlite3"), key=lambda b: b.stat().st_mtime)
    if (backups or Path(settings.DATA_DIR, MARK).exists()) and is_empty():
        newest = f"The newest backup is {backups[-1]}" if backups else "There is no backup in this folder."
        raise refusal(
            Fault.LOST,
            f"A site has run from this folder, but {connection.settings_dict['NAME']} holds none. "
            f"Check DATABASE_URL too. To start afresh, set FATEBURN_DATA to a new folder.\n{newest}",
        )


def is_empty() -> bool:
    # Connecting would make a new file, and discard the old one's write-ahead log.
    if (file := sqlite_file()) and not (file.exists() and file.stat().st_size):
        return True
    return not MigrationRecorder(connection).has_table()


def check_sound() -> None:
    if file := sqlite_file():
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise refusal(Fault.DAMAGED, f"{file} fails SQLite's check.")
