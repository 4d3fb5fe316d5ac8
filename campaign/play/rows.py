"""Reading play state by id. A step does little else, and the ORM is slow to build such queries."""

from collections.abc import Iterable
from typing import Any, TypeVar

from campaign.play.models import Action, PlayState

Row = TypeVar("Row", bound=PlayState | Action)
_LARGEST_ID = 2**63 - 1


def by_id(model: type[Row], campaign_id: int, ids: Iterable[int | str]) -> list[Row]:
    """Those of a campaign's rows that have these ids, in order of id. Removed ones are included."""
    wanted = [pk for pk in {int(each) for each in ids} if 0 < pk <= _LARGEST_ID]
    if not wanted:
        return []
    places = ", ".join(["%s"] * len(wanted))
    query = f"SELECT * FROM {model._meta.db_table} WHERE id IN ({places}) ORDER BY id"
    rows: Iterable[Any] = model._default_manager.raw(query, wanted)
    return [row for row in rows if row.campaign_id == campaign_id]
