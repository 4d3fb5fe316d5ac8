"""A step's simple reads, in plain SQL: the ORM takes longer to build them than they take to run."""

from collections.abc import Iterable
from typing import Any, TypeVar

from campaign.campaigns.access import LARGEST_ID
from campaign.play.models import Action, PlayState

Row = TypeVar("Row", bound=PlayState | Action)


def by_id(model: type[Row], campaign_id: int, ids: Iterable[int | str]) -> list[Row]:
    """Those of a campaign's rows that have these ids. Removed ones are included."""
    wanted = [pk for pk in {int(each) for each in ids} if 0 < pk <= LARGEST_ID]
    found = where(model, f"id IN ({', '.join(['%s'] * len(wanted))})", *wanted) if wanted else []
    return [row for row in found if row.campaign_id == campaign_id]


def where(model: type[Row], condition: str, *values: object, columns: str = "*") -> list[Row]:
    """In order of id. `condition` is fixed text, with a %s for each value."""
    query = f"SELECT {columns} FROM {model._meta.db_table} WHERE {condition} ORDER BY id"
    rows: Iterable[Any] = model._default_manager.raw(query, values)
    return list(rows)
