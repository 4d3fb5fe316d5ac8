"""The format's name, limits and history."""

from collections.abc import Callable
from typing import Any

FORMAT = "fateburn-campaign"
MANIFEST = "manifest.json"

MOST_MEGABYTES = 100
MOST_UNPACKED_MEGABYTES = 250
MOST_RECORD_MEGABYTES = 10
MOST_RECORDS = 50_000
MOST_IMAGES = 5_000
MOST_MEGAPIXELS, MOST_MEGAPIXELS_IN_ALL = 40, 5_000


def _to_version_2(section: str, record: dict[str, Any]) -> dict[str, Any]:
    """From Fateburn 0.1.0."""
    return record


UPGRADES: list[Callable[[str, dict[str, Any]], dict[str, Any]]] = [_to_version_2]
"""The first takes a section's name and a record of version 1, and gives that record in version 2; and so on.

Add one whenever the format changes, so that an older site can say that the file is too new for it. A new
field needs no work in it, since a record without one gets the model's default.
"""


def current() -> int:
    return len(UPGRADES) + 1


def upgraded(section: str, record: dict[str, Any], version: int) -> dict[str, Any]:
    for upgrade in UPGRADES[version - 1 :]:
        record = upgrade(section, record)
    return record
