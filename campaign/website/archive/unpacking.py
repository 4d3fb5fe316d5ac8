"""Storing an archive as a new campaign: all of it, or nothing."""

from typing import Any

from django.db import DataError, IntegrityError, models, transaction

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Membership, Role
from campaign.website.archive.checking import Checked, checked
from campaign.website.archive.columns import columns_of
from campaign.website.archive.contents import CAMPAIGN, SECTIONS, Section, section_pointed_at
from campaign.website.archive.numbering import Numbering
from campaign.website.archive.records import translated
from rules.record import Refused


def unpack(data: bytes, gm: User) -> Campaign:
    """Nobody can see the campaign until it is whole, so this needs no gate."""
    archive = checked(data)
    try:
        with transaction.atomic():
            campaign = _store(archive)
            Membership.objects.create(campaign=campaign, user=gm, role=Role.GM)
    except (IntegrityError, DataError) as fault:
        raise Refused("The archive is damaged: some of its records contradict each other.") from fault
    return campaign


def _store(archive: Checked) -> Campaign:
    """Records mention each other in circles, so every row is made first, and filled in once all have ids."""
    ids: dict[str, dict[int, int]] = {}
    numbering = Numbering(ids)
    for section in SECTIONS:
        owner = {"campaign_id": min(ids[CAMPAIGN.name].values())} if section.to_campaign == "campaign" else {}
        rows = {
            record["id"]: section.model(**owner, **_outline(section, record, numbering, archive))
            for record in archive.records(section)
        }
        section.model._default_manager.bulk_create(rows.values(), batch_size=200)
        ids[section.name] = {old: row.pk for old, row in rows.items()}
    for section in SECTIONS:
        # Making a row also stamps it with the time, which must be put back.
        stamped = [name for name, field in section.fields.items() if not field.editable and name != "webp"]
        late = [section.fields[name].attname for name in (*section.shaped, *stamped)]
        for record in archive.records(section) if late else ():
            values = columns_of(section, translated(section, record, numbering, archive.kinds))
            row = section.model._default_manager.filter(pk=ids[section.name][record["id"]])
            row.update(**{column: values[column] for column in late})
    return Campaign.objects.get(pk=min(ids[CAMPAIGN.name].values()))


def _outline(
    section: Section, record: dict[str, Any], numbering: Numbering, archive: Checked
) -> dict[str, Any]:
    values = {}
    for name in section.plain.split():
        field, value = section.fields[name], record[name]
        if field.is_relation and value is not None:
            value = numbering.row(section_pointed_at(field), value)
        values[field.attname] = archive.images[value] if isinstance(field, models.BinaryField) else value
    return values
