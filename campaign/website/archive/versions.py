"""The format's name, limits and history."""

from collections.abc import Callable
from typing import Any

FORMAT = "fateburn-campaign"
MANIFEST = "manifest.json"

MOST_UPLOADED_MEGABYTES = 1_000  # by a browser: the commands take a file of any size
MOST_SWELLING = 250  # how many times its own size a file may unpack to
MOST_RECORD_MEGABYTES = 25  # for an image too
MOST_RECORDS = 2_000_000
MOST_FILES = 200_000
MOST_MEGAPIXELS = 40


def _to_version_2(section: str, record: dict[str, Any]) -> dict[str, Any]:
    """From Fateburn 0.1.0."""
    if section == "characters":  # it did not say which PCs had been played, so any may have been
        record = {"had_player": record.get("kind") == "pc"} | record
    if section == "actions" and not record.get("wizard"):  # it logged changes to a sheet against the fight
        title = str(record.get("title"))
        binned = title.endswith(" is removed") and not record.get("secret")
        if binned or title.endswith((": sheet edited", ": from the armoury", " is back")):
            record = record | {"encounter": None}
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
