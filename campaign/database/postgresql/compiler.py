"""Queries that give on PostgreSQL what they give on SQLite."""

from typing import Any

from django.db.backends.postgresql import compiler
from django.db.backends.postgresql.compiler import SQLAggregateCompiler as SQLAggregateCompiler
from django.db.backends.postgresql.compiler import SQLDeleteCompiler as SQLDeleteCompiler
from django.db.backends.postgresql.compiler import SQLInsertCompiler as SQLInsertCompiler
from django.db.backends.postgresql.compiler import SQLUpdateCompiler as SQLUpdateCompiler
from django.db.models import F, Func
from django.db.models.fields.json import KeyTransform


class SQLCompiler(compiler.SQLCompiler):  # type: ignore[misc]  # the stubs lack it
    def compile(self, node: Any) -> Any:
        return super().compile(_parsing(node) if isinstance(node, KeyTransform) else node)

    def get_order_by(self) -> Any:
        """Rows that tie, or are in no order, come by id. Otherwise a row would move whenever it is saved."""
        ordering, query = super().get_order_by(), self.query
        lists_rows = not (query.distinct or query.group_by or query.combinator or query.subquery)
        if lists_rows and query.default_ordering:  # a count, a `get` or an `exists` has none
            by_id = F("pk").asc() if query.standard_ordering else F("pk").desc()
            resolved = by_id.resolve_expression(query)
            ordering.append((resolved, (*self.compile(resolved), False)))
        return ordering


def _parsing(node: Any) -> Any:
    """JSON is stored as text, so it is parsed when a query looks inside it."""
    if not isinstance(node, KeyTransform):
        return Func(node, template="(%(expressions)s)::jsonb")
    inside = node.copy()
    inside.set_source_expressions([_parsing(node.lhs)])
    return inside
