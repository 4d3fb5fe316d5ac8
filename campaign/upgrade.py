"""Bringing the database up to date with the code, with a way back."""

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign.backup import BackupError, Occasion, back_up, can_back_up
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
    if not can_back_up():
        print("Upgrading the database. Only SQLite is backed up automatically: keep your own dumps.")
        return
    try:
        print(f"Upgrading the database. The old one is saved as {back_up(Occasion.UPGRADE)}")
    except BackupError as error:
        raise CannotStart(f"{error} So nothing was upgraded.") from error
