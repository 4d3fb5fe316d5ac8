"""A step's simple reads and writes, in plain SQL: the ORM is slower to build them than they are to run."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model

from campaign.campaigns.access import LARGEST_ID
from campaign.play.models import Action, PlayState

Row = TypeVar("Row", bound=PlayState | Action)


def by_id(model: type[Row], campaign_id: int, ids: Iterable[int | str]) -> list[Row]:
    """Those of a campaign's rows that have these ids. Removed ones are included."""
    wanted = [pk for pk in {int(each) for each in ids} if 0 < pk <= LARGEST_ID]
    found = where(model, f"id IN ({', '.join(['%s'] * len(wanted))})", *wanted) if wanted else []
    return [row for row in found if row.campaign_id == campaign_id]


def where(model: type[Row], condition: str, *values: Any, columns: str = "*") -> list[Row]:
    """In order of id. `condition` is fixed text, with a %s for each value."""
    query = f"SELECT {columns} FROM {model._meta.db_table} WHERE {condition} ORDER BY id"
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        names, found = tuple(column[0] for column in cursor.description), cursor.fetchall()
    fields = _readers(model._meta.concrete_fields, names)
    attributes = [attribute for attribute, _, _ in fields]
    rows: list[Any] = [
        model.from_db(connection.alias, attributes, [read(row[at]) for _, at, read in fields])
        for row in found
    ]
    return rows


def update(rows: Sequence[Model], names: Iterable[str]) -> None:
    """Save these fields of rows of one model, which exist."""
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    if fields:
        settings = ", ".join(f'"{field.column}" = %s' for field in fields)
        values = [
            [*(field.get_db_prep_save(field.pre_save(row, False), connection) for field in fields), row.pk]
            for row in rows
        ]
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {meta.db_table} SET {settings} WHERE {meta.pk.column} = %s", values)


@cache
def _readers(
    fields: tuple[Any, ...], columns: tuple[str, ...]
) -> list[tuple[str, int, Callable[[Any], Any]]]:
    """For each field that was fetched: its attribute, its place in a row, and what makes its value."""
    fetched = (field for field in fields if field.column in columns)
    return [(field.attname, columns.index(field.column), _reader(field)) for field in fetched]


def _reader(field: Any) -> Callable[[Any], Any]:
    if isinstance(field, JSONField):
        return _from_json
    connection, column = connections[DEFAULT_DB_ALIAS], field.cached_col
    converters = connection.ops.get_db_converters(column) + column.get_db_converters(connection)

    def read(value: Any) -> Any:
        for convert in converters:
            value = convert(value, column, connection)
        return value

    return read


def _from_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:  # it is quicker, but refuses a lone surrogate
        return json.loads(text)
