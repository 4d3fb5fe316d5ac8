"""What the models need in order to keep and give back the same on SQLite and PostgreSQL."""

import json
from typing import TYPE_CHECKING, Any

import msgspec
from django.db import models

from rules.record import to_data

if TYPE_CHECKING:
    CharField = models.CharField[str, str]
else:
    CharField = models.CharField


class SortedKeys(json.JSONDecoder):
    """SQLite keeps a dictionary's order and PostgreSQL imposes its own, so each is read in order of key."""

    def __init__(self) -> None:
        """One is made for every value that is read, and msgspec needs none of the standard scanner."""

    def decode(self, text: str, *_: Any) -> Any:
        try:
            return to_data(msgspec.json.decode(text))
        except msgspec.DecodeError as fault:  # SQLite gives the text under a key bare, as Django expects
            raise json.JSONDecodeError(str(fault), text, 0) from fault


class ShortText(CharField):
    """`max_length` limits what is typed. The column takes what the site adds, such as a copy's number."""

    def db_type(self, connection: Any) -> str:
        return "varchar"
