"""Copying a whole site from one kind of database to the other."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.functions import Cast

Table = type[models.Model]
ROWS_AT_ONCE = 200  # a row may hold a picture


def sqlite_database(file: Path, alias: str) -> Database:
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    return SQLite(connections.configure_settings({"default": config})["default"], alias)


@contextmanager
def opened(database: Database) -> Iterator[Database]:
    """Let this thread's queries name it by its alias, for a while."""
    displaced = connections[database.alias] if database.alias in settings.DATABASES else None
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]
        if displaced is not None:
            connections[database.alias] = displaced


def copy_site(source: Database, target: Database) -> None:
    """The source at one moment replaces any site in the target, in one transaction."""
    with transaction.atomic(source.alias), target.schema_editor() as editor:
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for table in _tables(target):
            target.cursor().execute(f"DROP TABLE {editor.quote_name(table._meta.db_table)} CASCADE")
        tables = _tables(source)
        for table in tables:
            if not table._meta.auto_created:  # a many-to-many table is made along with its owner
                editor.create_model(table)
        for table in tables:
            _copy_rows(table, source, target)
            if isinstance(table._meta.pk, models.AutoField):
                _set_last_id(table, target, _last_id(table, source))


def _tables(database: Database) -> list[Table]:
    """As its migrations left them. Before an upgrade, they are older than today's models."""
    recorder, loader = MigrationRecorder(database), MigrationLoader(None, replace_migrations=False)
    if not recorder.has_table():
        return []
    applied = list(recorder.applied_migrations())
    if not set(applied) <= loader.disk_migrations.keys():
        raise DatabaseError("the database is from a newer version, so use that version or an empty database")
    state = loader.project_state(applied)
    return [recorder.Migration, *state.apps.get_models(include_auto_created=True)]


def _copy_rows(table: Table, source: Database, target: Database) -> None:
    """In plain SQL, because saving a model would stamp it with today's date."""
    fields, quote = table._meta.concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({places})"
    # JSON is text in both, and goes across unread.
    kinds = [models.TextField() if isinstance(field, models.JSONField) else field for field in fields]
    read = [
        field.attname if kind is field else Cast(field.attname, kind)
        for field, kind in zip(fields, kinds, strict=True)
    ]
    rows = table._base_manager.using(source.alias).order_by("pk").values_list(*read).iterator(ROWS_AT_ONCE)
    with target.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            prepared = [
                [kind.get_db_prep_save(value, target) for kind, value in zip(kinds, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, prepared)


def _last_id(table: Table, database: Database) -> int:
    """The last ever given out, so that a deleted row's id does not go to another."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table._meta.db_table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _id_of(table))
        return int(cursor.fetchone()[0] or 0)


def _set_last_id(table: Table, database: Database, last: int) -> None:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table._meta.db_table, last])
        elif last:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_id_of(table), last])


def _id_of(table: Table) -> list[str]:
    return [table._meta.db_table, str(table._meta.pk.column)]
