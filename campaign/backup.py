"""Backups. Each is a whole SQLite database, which a later version migrates like any other."""

import logging
import sqlite3
import threading
import time
from contextlib import closing
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

KEPT = 5  # of each automatic occasion
HOUR = 3600


class BackupError(Exception):
    """The message says what went wrong, and that nothing has changed."""


class Occasion(StrEnum):
    BY_HAND = "fateburn"
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


def can_back_up() -> bool:
    return connection.vendor == "sqlite"


def file_name(occasion: Occasion) -> str:
    return f"{occasion}-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"


def kept(occasion: Occasion) -> list[Path]:
    """Oldest first."""
    return sorted(Path(settings.DATA_DIR, "backups").glob(f"{occasion}-*.sqlite3"))


def back_up(occasion: Occasion) -> Path:
    """Into the data folder. Those that someone asked for are never thinned out."""
    file = Path(settings.DATA_DIR, "backups", file_name(occasion))
    write_backup(file)
    if occasion in {Occasion.DAILY, Occasion.UPGRADE}:
        for old in kept(occasion)[:-KEPT]:
            old.unlink()
    return file


def write_backup(file: Path) -> None:
    """Safe while the site is serving. The file appears only when it is whole."""
    database, partial = _database(), file.with_name(f"{file.name}.partial")
    try:
        file.parent.mkdir(exist_ok=True)
        partial.touch(mode=0o600)
        try:
            # Copying the file would miss whatever is still in the write-ahead log.
            with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(partial)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"The backup {file} could not be written: {error}.") from error


def restore(file: Path) -> Path | None:
    """Replace the database with a backup, all at once. Gives the backup made of what was there."""
    database = _database()
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            _check(backup)
            displaced = None
            if has_data():
                displaced = back_up(Occasion.RESTORE)
            with closing(sqlite3.connect(database)) as live:
                backup.backup(live)
    except sqlite3.Error as error:
        raise BackupError(f"{file} cannot be restored ({error}). Nothing has changed.") from error
    return displaced


def has_data() -> bool:
    database = _database()
    return database.exists() and database.stat().st_size > 0


def _check(backup: sqlite3.Connection) -> None:
    if backup.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is damaged")
    is_django = backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone()
    applied = set(backup.execute("SELECT app, name FROM django_migrations")) if is_django else set()
    if ("campaigns", "0001_initial") not in applied:
        raise sqlite3.DatabaseError("it is not a Fateburn backup")
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise sqlite3.DatabaseError("it is from a newer version: upgrade Fateburn first")


def _database() -> Path:
    if not can_back_up():
        raise BackupError(
            "Only a SQLite site can be backed up and restored here. For PostgreSQL, use pg_dump."
        )
    return Path(connection.settings_dict["NAME"])


def back_up_if_due() -> None:
    today = f"{Occasion.DAILY}-{datetime.now():%Y-%m-%d}"
    if not any(file.name.startswith(today) for file in kept(Occasion.DAILY)):
        back_up(Occasion.DAILY)


def back_up_daily() -> None:
    """Once on each day that the site runs: a laptop is rarely on at any fixed hour."""

    def watch() -> None:
        while True:
            try:
                back_up_if_due()
            except (BackupError, OSError) as error:
                logging.getLogger(__name__).error("%s", error)
            time.sleep(HOUR)

    if can_back_up():
        threading.Thread(target=watch, name="daily backup", daemon=True).start()
