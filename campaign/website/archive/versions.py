"""The format's name, limits and history."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from campaign.characters.migrations._imported_secrets import Secrets
from rules.cases.played import SENSELESS

FORMAT = "fateburn-campaign"
MANIFEST = "manifest.json"

MOST_UPLOADED_MEGABYTES = 1_000  # by a browser: the commands take a file of any size
MOST_SWELLING = 250  # how many times its own size a file may unpack to
MOST_RECORD_MEGABYTES = 25  # for an image too
MOST_RECORDS = 2_000_000
MOST_FILES = 200_000
MOST_MEGAPIXELS = 40

Upgrade = Callable[[str, dict[str, Any]], dict[str, Any]]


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


def _moving_secrets(records: Callable[[str], Iterator[Any]]) -> Upgrade:
    """From Fateburn 0.1.0, whose imports put GM notes in a Background."""
    secrets = Secrets("dossiers", "characters")
    with suppress(*SENSELESS):  # a damaged record is named when its turn comes
        for action in records("actions"):
            secrets.read_action(action.get("title"), action.get("lines", ()), action.get("changes", ()))
        for dossier in records("dossiers"):
            secrets.read_dossier(dossier["id"], dossier.get("background", ""))

    def move(section: str, record: dict[str, Any]) -> dict[str, Any]:
        if not secrets.passages:
            return record
        if section == "characters":
            return record | {"gm_notes": secrets.gm_notes(record["id"], record.get("gm_notes", ""))}
        if section == "dossiers":
            return record | {"background": secrets.background(record["id"], record.get("background", ""))}
        if section == "actions":
            return record | {"changes": [secrets.change(each) for each in record.get("changes", ())]}
        return record

    return move


def _keeping_daemonic_soak(records: Callable[[str], Iterator[Any]]) -> Upgrade:
    """From Fateburn 0.1.0, where Deathwatch's Daemonic only doubled TB."""
    migration = import_module("campaign.characters.migrations.0005_daemonic_still_doubles")
    changes = {}
    with suppress(*SENSELESS):
        if any(migration.now_multiplies(each["line"], each["rule_changes"]) for each in records("campaign")):
            changes = {"characters": migration.character, "actions": migration.action}
    return lambda section, record: record | changes[section](record) if section in changes else record


UPGRADES: list[Upgrade] = [_to_version_2]
"""The first takes a section's name and a record of version 1, and gives that record in version 2; and so on.

Add one whenever the format changes, so that an older site can say that the file is too new for it. A new
field needs no work in it, since a record without one gets the model's default.
"""


def current() -> int:
    return len(UPGRADES) + 1


def upgrader(version: int, records: Callable[[str], Iterator[Any]]) -> Upgrade:
    """`records` gives a section's as they were written, for an upgrade that moves text between records."""
    upgrades = UPGRADES[version - 1 :]
    if version == 1:
        upgrades[:0] = [_moving_secrets(records), _keeping_daemonic_soak(records)]

    def upgraded(section: str, record: dict[str, Any]) -> dict[str, Any]:
        for upgrade in upgrades:
            record = upgrade(section, record)
        return record

    return upgraded
