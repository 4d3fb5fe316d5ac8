"""Watching over a SQLite file while it is served: that it is still there."""

import logging
import sqlite3
import threading
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from campaign.hosting.faults import Fault

log = logging.getLogger(__name__)
may_have_changed = threading.Event()  # since the last automatic backup


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


class Watch:
    def __init__(self, file: Path) -> None:
        self.file, self.journal = file, Path(f"{file}-wal")
        # A deleted file can still be read through a connection that was open, and had read, before.
        self.lifeline = sqlite3.connect(file, check_same_thread=False)
        self.lifeline.execute("PRAGMA schema_version").fetchall()
        self.identity, self.lost = (file.stat().st_ino, self.journal.stat().st_ino), False

    def is_lost(self) -> bool:
        """Once lost, always: even if the file comes back, some connections may have opened another."""
        try:
            now = self.file.stat()
            self.lost |= (now.st_ino, self.journal.stat().st_ino) != self.identity or not now.st_size
        except FileNotFoundError:
            self.lost = True
        return self.lost

    def rescue(self) -> None:
        file = Path(settings.DATA_DIR, "backups", f"rescued-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3")
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            partial = file.with_name(f"partial-{file.name}")
            partial.touch(mode=0o600)
            try:
                with closing(sqlite3.connect(partial)) as copy:
                    self.lifeline.backup(copy)
                    copy.execute("PRAGMA journal_mode=DELETE")
                    if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                        raise sqlite3.DatabaseError("what is left is damaged")
                    copy.execute("SELECT 1 FROM django_migrations")
                partial.replace(file)
            finally:
                partial.unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            log.error("%s It could not be rescued: %s.", Fault.LOST, error)
        else:
            log.error("%s Everything up to now was rescued as %s", Fault.LOST, file)


_watches: list[Watch] = []


def start_watching() -> None:
    if file := sqlite_file():
        _watches.append(Watch(file))


def rescue() -> None:
    for watch in _watches:
        watch.rescue()


def database_is_lost() -> bool:
    return any(watch.is_lost() for watch in _watches)
