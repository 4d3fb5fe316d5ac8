"""What the models need in order to keep and give back the same on SQLite and PostgreSQL."""

import json
from typing import TYPE_CHECKING, Any

from django.db import models

from rules.record import to_data

if TYPE_CHECKING:
    CharField = models.CharField[str, str]
else:
    CharField = models.CharField


class SortedKeys(json.JSONDecoder):
    """SQLite keeps a dictionary's order and PostgreSQL imposes its own, so each is read in order of key."""

    def decode(self, text: str, *_: Any) -> Any:
        return to_data(super().decode(text))


class ShortText(CharField):
    """`max_length` limits what is typed. The column takes what the site adds, such as a copy's number."""

    def db_type(self, connection: Any) -> str:
        return "varchar"
