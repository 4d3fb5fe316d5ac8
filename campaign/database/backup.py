"""Backups. Each is a whole SQLite database, whichever kind the site uses, and restores into either."""

import sqlite3
from contextlib import closing
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader

from campaign.database.copying import copy_site, opened, sqlite_database

KEPT = 5  # of each automatic occasion


class BackupError(Exception):
    """The message says what went wrong, and that nothing has changed."""


class Occasion(StrEnum):
    BY_HAND = "fateburn"
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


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
            old.unlink(missing_ok=True)
    return file


def write_backup(file: Path) -> None:
    """Safe while the site is serving. The file appears only when it is whole."""
    try:
        file.parent.mkdir(exist_ok=True)
        # A folder of its own: two processes of one site may back it up in the same second.
        with TemporaryDirectory(prefix="partial-", dir=file.parent) as folder:
            partial = Path(folder, file.name)
            partial.touch(mode=0o600)
            _copy_out(partial)
            partial.replace(file)
    except (OSError, sqlite3.Error, Error) as error:
        raise BackupError(f"The backup {file} could not be written: {error}.") from error


def _copy_out(file: Path) -> None:
    if connection.vendor == "sqlite":
        # Copying the file would miss whatever is still in the write-ahead log.
        with closing(sqlite3.connect(_live_file())) as live, closing(sqlite3.connect(file)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
    else:
        with opened(connection.copy("site")) as site, opened(sqlite_database(file, "backup")) as backup:
            copy_site(site, backup)


def restore(file: Path) -> Path | None:
    """Replace the database with a backup, all at once. Gives the backup made of what was there."""
    try:
        with TemporaryDirectory(prefix="partial-", dir=settings.DATA_DIR) as folder:
            ready = Path(folder, "upgraded.sqlite3")
            _upgrade(file, ready)
            displaced = back_up(Occasion.RESTORE) if has_data() else None
            _copy_in(ready)
    except (OSError, sqlite3.Error, Error) as error:
        raise BackupError(f"{file} cannot be restored ({error}). Nothing has changed.") from error
    return displaced


def _upgrade(file: Path, upgraded: Path) -> None:
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as backup:
        _check(backup)
        with closing(sqlite3.connect(upgraded)) as copy:
            backup.backup(copy)
    # Under the usual alias, so that no migration can reach the live site.
    with opened(sqlite_database(upgraded, "default")):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _copy_in(file: Path) -> None:
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(file)) as copy, closing(sqlite3.connect(_live_file())) as live:
            copy.backup(live)
    else:
        with opened(sqlite_database(file, "backup")) as backup, opened(connection.copy("site")) as site:
            copy_site(backup, site)


def has_data() -> bool:
    if connection.vendor == "sqlite":
        return _live_file().exists() and _live_file().stat().st_size > 0
    try:
        return "django_migrations" in connection.introspection.table_names()
    except Error as error:
        raise BackupError(f"The database cannot be opened. Check DATABASE_URL. {error}") from error


def _check(backup: sqlite3.Connection) -> None:
    if backup.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is damaged")
    is_django = backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone()
    applied = set(backup.execute("SELECT app, name FROM django_migrations")) if is_django else set()
    if ("campaigns", "0001_initial") not in applied:
        raise sqlite3.DatabaseError("it is not a Fateburn backup")
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise sqlite3.DatabaseError("it is from a newer version: upgrade Fateburn first")


def _live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def back_up_if_due() -> None:
    today = f"{Occasion.DAILY}-{datetime.now():%Y-%m-%d}"
    if not any(file.name.startswith(today) for file in kept(Occasion.DAILY)):
        back_up(Occasion.DAILY)
