"""Bringing the database up to date with the code, with a way back."""

import logging
from functools import cache

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from campaign.hosting.database.backup import BackupError, Occasion, back_up
from campaign.hosting.environment import CannotStart
from campaign.hosting.faults import Fault, diagnose

log = logging.getLogger(__name__)


def upgrade_database() -> None:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise CannotStart(
            f"Its database, {connection.settings_dict['NAME']}, cannot be opened: {error}. "
            f"{diagnose(error) or 'Check FATEBURN_DATA and DATABASE_URL, or restore a backup.'}"
        ) from error
    if is_from_newer_version():
        raise CannotStart(f"{Fault.NEWER} Nothing has changed.")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if executor.loader.applied_migrations:
            protect_old_data()
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def is_from_newer_version() -> bool:
    return not MigrationRecorder(connection).applied_migrations().keys() <= known_migrations()


@cache
def known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).disk_migrations)


def protect_old_data() -> None:
    try:
        log.info("Upgrading the database. The old one is saved as %s", back_up(Occasion.UPGRADE))
    except BackupError as error:
        raise CannotStart(f"{error} So nothing was upgraded.") from error
