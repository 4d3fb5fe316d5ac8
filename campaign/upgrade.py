"""Bringing the database up to date with the code, with a way back."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign.hosting import CannotStart


def upgrade_database() -> None:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise CannotStart(
            f"Its database, {connection.settings_dict['NAME']}, cannot be opened: {error}. "
            "Check FATEBURN_DATA and DATABASE_URL, or restore a backup."
        ) from error
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if executor.loader.applied_migrations:
            protect_old_data()
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def protect_old_data() -> None:
    if connection.vendor == "sqlite":
        print(f"Upgrading the database. The old one is saved as {back_up()}")
    else:
        print("Upgrading the database. Only SQLite is backed up automatically: keep your own dumps.")


def back_up() -> Path:
    file = Path(settings.DATA_DIR, "backups", f"fateburn-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3")
    try:
        file.parent.mkdir(exist_ok=True)
        # Copying the file would miss whatever is still in the write-ahead log.
        with closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(
            f"The backup {file} could not be written, so nothing was upgraded: {error}."
        ) from error
    return file
