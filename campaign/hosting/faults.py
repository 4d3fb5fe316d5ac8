"""Faults of the machine rather than of the code: how each is recognised, and what to say about it."""

import errno
import sqlite3
from enum import Enum

from django.db import InterfaceError, OperationalError

RESTORE = '"fateburn restore FILE" with the newest backup'


class Fault(Enum):
    """Players read these too, so they name no path or address."""

    FULL = (
        "The server's disk is full, or failing.",
        "Make room on the disk that holds the data folder. Play goes on as soon as there is some.",
    )
    READ_ONLY = (
        "The server cannot write to its data.",
        "Let the account that runs Fateburn write to the data folder, the files in it and the database.",
    )
    UNREACHABLE = (
        "The database server is not answering.",
        "Start PostgreSQL, or check DATABASE_URL. Play goes on as soon as it answers.",
    )
    BUSY = (
        "The database is locked by something else.",
        "Close any other program that has the database open.",
    )
    LOST = (
        "The database has been deleted, emptied or replaced.",
        f"With Fateburn stopped, put it back, or run {RESTORE}.",
    )
    DAMAGED = (
        "The database is damaged.",
        f"With Fateburn stopped, move fateburn.sqlite3* out of the data folder, and run {RESTORE}.",
    )
    NEWER = (
        "The database is from a newer version of Fateburn.",
        "Upgrade Fateburn. To stay with this version, restore a backup from before the upgrade.",
    )

    def __init__(self, cause: str, way_out: str) -> None:
        self.cause, self.way_out = cause, way_out

    def __str__(self) -> str:
        return f"{self.cause} {self.way_out}"


class Unavailable(Exception):
    """A fault that was found by looking for it."""

    def __init__(self, fault: Fault) -> None:
        super().__init__()
        self.fault = fault


SYSTEM_CODES = {
    errno.ENOSPC: Fault.FULL,
    errno.EDQUOT: Fault.FULL,
    errno.EFBIG: Fault.FULL,
    errno.EROFS: Fault.READ_ONLY,
}
SQLITE_CODES = {
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_IOERR: Fault.FULL,  # what a quota, or no room for the log's index, is reported as
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Fault.READ_ONLY,
    sqlite3.SQLITE_BUSY: Fault.BUSY,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
}
POSTGRESQL_CODES = {
    None: Fault.UNREACHABLE,  # there was no server to give a code
    "57P01": Fault.UNREACHABLE,  # shutting down
    "57P02": Fault.UNREACHABLE,  # crashed
    "53100": Fault.FULL,
    "25006": Fault.READ_ONLY,
}


def diagnose(error: BaseException | None) -> Fault | None:
    """The fault behind an exception, however it has been wrapped. None means a bug."""
    while error is not None:
        if fault := _named_by(error):
            return fault
        error = error.__cause__ or error.__context__
    return None


def _named_by(error: BaseException) -> Fault | None:
    if isinstance(error, Unavailable):
        return error.fault
    if isinstance(error, OSError):
        return SYSTEM_CODES.get(error.errno or 0)
    if isinstance(error, sqlite3.Error):
        return SQLITE_CODES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)  # the rest is a sub-code
    code = getattr(error.__cause__, "sqlstate", "")
    if code is None and not isinstance(error, OperationalError | InterfaceError):
        return None  # the driver itself refused a value
    return POSTGRESQL_CODES.get(code)
