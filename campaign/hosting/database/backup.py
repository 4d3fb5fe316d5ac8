"""Backups. Each is a whole SQLite database, whichever kind the site uses, and restores into either."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader

from campaign.hosting.database.copying import copy_site, opened, sqlite_database
from campaign.hosting.database.locks import ports_in_use, upkeep

NEWEST, DAYS, MONTHS = 3, 4, 6  # of automatic backups: see `worth_keeping`
STAMP, STAMPED = "%Y-%m-%d-%H%M%S", "0000-00-00-000000"
PARTIAL = "partial-"


class BackupError(Exception):
    """The message says what went wrong, and that nothing has changed."""


class Occasion(StrEnum):
    BY_HAND = "fateburn"
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


def file_name(occasion: Occasion) -> str:
    return f"{occasion}-{datetime.now():{STAMP}}.sqlite3"


def kept(occasion: Occasion) -> list[Path]:
    """Oldest first. A copy that someone renamed is theirs, and is left out."""
    stamp = STAMPED.replace("0", "[0-9]")
    return sorted(Path(settings.DATA_DIR, "backups").glob(f"{occasion}-{stamp}.sqlite3"))


def made_at(backup: Path) -> datetime:
    return datetime.strptime(backup.stem[-len(STAMPED) :], STAMP)


def worth_keeping(backups: list[Path]) -> set[Path]:
    """The newest, the first and last of the latest days that have any, and the last of the latest months.

    However often the site is started or played in one day, the days before it are still there.
    """
    days = [list(day) for _, day in groupby(backups, lambda each: made_at(each).date())][-DAYS:]
    months = {f"{made_at(each):%Y-%m}": each for each in backups}
    return {
        *backups[-NEWEST:],
        *(day[end] for day in days for end in (0, -1)),
        *list(months.values())[-MONTHS:],
    }


def back_up(occasion: Occasion) -> Path:
    """Into the data folder. Those that someone asked for are never thinned out."""
    file = Path(settings.DATA_DIR, "backups", file_name(occasion))
    write_backup(file)
    if occasion in {Occasion.DAILY, Occasion.UPGRADE}:
        backups = kept(occasion)
        for old in set(backups) - worth_keeping(backups) - {file}:
            old.unlink(missing_ok=True)
    return file


def write_backup(file: Path) -> None:
    """Safe while the site is serving. The file appears only when it is whole."""
    partial = file.with_name(PARTIAL + file.name)
    try:
        with upkeep():
            file.parent.mkdir(exist_ok=True)
            try:
                partial.unlink(missing_ok=True)
                partial.touch(mode=0o600)
                _copy_out(partial)
                partial.replace(file)
            finally:
                partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error, Error) as error:
        raise BackupError(f"The backup {file} could not be written: {error}.") from error


def clear_partials() -> None:
    """Under `upkeep`, any that is in the data folder was left by a backup or restore that was killed."""
    for folder in (Path(settings.DATA_DIR), Path(settings.DATA_DIR, "backups")):
        for partial in folder.glob(f"{PARTIAL}*"):
            shutil.rmtree(partial) if partial.is_dir() else partial.unlink()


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
        with upkeep(), TemporaryDirectory(prefix=PARTIAL, dir=settings.DATA_DIR) as folder:
            if ports := ports_in_use():
                raise BackupError(
                    f"The site is running, on port {' and '.join(ports)}, and whatever is played meanwhile "
                    "would be lost. Stop it first. Nothing has changed."
                )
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
