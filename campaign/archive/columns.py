"""Between a row of today's tables and a record of the format."""

from datetime import datetime
from typing import Any

from django.db import models

from campaign.archive import shapes
from campaign.archive.contents import ACTIONS, BY_LABEL, BY_NAME, Section
from campaign.archive.shapes import Data


def record_of(section: Section, row: models.Model) -> Data:
    """An image is still its bytes here."""
    values = {name: getattr(row, field.attname) for name, field in section.fields.items()}
    record: Data = {
        name: each.isoformat() if isinstance(each, datetime) else each for name, each in values.items()
    }
    if section is ACTIONS:
        record["changes"] = [each for change in record["changes"] if (each := _in_the_format(change))]
        if shapes.wizard_of(record) is None:  # nothing says any more where their ids are
            record |= {"plan": {}, "setup": {}}
    return record


def columns_of(section: Section, record: Data) -> dict[str, Any]:
    if section is ACTIONS:
        record = record | {"changes": [_in_the_tables(change) for change in record["changes"]]}
    return {section.fields[name].attname: value for name, value in record.items()}


def _in_the_format(change: Data) -> Data | None:
    """A change to something that is left out stays behind with it."""
    section, (column, *within) = BY_LABEL.get(change["model"]), change["path"]
    for name, field in section.fields.items() if section else ():
        if section and field.attname == column:
            return change | {"model": section.name, "path": [name, *within]}
    return None


def _in_the_tables(change: Data) -> Data:
    section, (name, *within) = BY_NAME[change["model"]], change["path"]
    return change | {
        "model": section.model._meta.label_lower,
        "path": [section.fields[name].attname, *within],
    }
