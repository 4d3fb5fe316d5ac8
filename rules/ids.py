"""Marks for the fields of stored records that name a row, so that an archive renumbers those alone."""

from typing import Annotated

from msgspec import Meta

KEYS = Meta(extra={"ids": "keys"})
"""Every string in a field with this mark is a `Key`."""

Key = Annotated[str, KEYS]
"""A character (`12`), a comrade (`12-1`), a group (`g12`) or a seat (`12`, `gm`, `member3`, `side4a`)."""

KeyPair = Annotated[str, Meta(extra={"ids": "pair"})]
"""Two keys in order: `12 and g7`."""

RoundAndKey = Annotated[str, Meta(extra={"ids": "turn"})]
"""Whose turn, and when: `3.g7`."""

EncounterId = Annotated[int, Meta(extra={"ids": "encounter"})]
