"""Django's PostgreSQL backend, made to keep whatever SQLite keeps, so that a site runs the same on both.

Django looks for a backend in a module of this name.
"""

import json
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown


class TextWithoutNul(StrDumperUnknown):
    """PostgreSQL refuses a NUL even in a search, which should simply find nothing."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


class DatabaseOperations(operations.DatabaseOperations):
    compiler_module = "campaign.database.postgresql.compiler"

    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    data_types = base.DatabaseWrapper.data_types | {
        # jsonb sorts keys, and their order is play state: a chase's runners, a battle's squads.
        "JSONField": "text",
        # Forms set the limits. What SQLite took must fit when its backup is restored here.
        "CharField": "varchar",
        "IntegerField": "bigint",
        "PositiveIntegerField": "bigint",
        "PositiveSmallIntegerField": "bigint",
        "SmallIntegerField": "bigint",
    }

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.adapters.register_dumper(str, TextWithoutNul)
        return connection
