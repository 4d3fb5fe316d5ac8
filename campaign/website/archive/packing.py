"""Writing an archive."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec

from campaign.campaigns.models import Campaign
from campaign.website.archive import versions
from campaign.website.archive.checking import checked, naming_faults
from campaign.website.archive.columns import record_of
from campaign.website.archive.contents import SECTIONS
from campaign.website.archive.numbering import Numbering
from campaign.website.archive.records import Records, telling, translated
from rules.record import Refused

ATTEMPTS = 3


def pack(campaign: Campaign) -> bytes:
    """It takes no lock. The file is read back, so that one past a limit is never given out."""
    sequence = Campaign.objects.filter(pk=campaign.pk).values_list("sequence")
    for _ in range(ATTEMPTS):
        before = sequence.get()
        try:
            data = _written(campaign)
            if sequence.get() == before:
                checked(data)
                return data
        except Refused as refusal:
            if sequence.get() == before:
                raise Refused(
                    f"No site could import this campaign's archive, so none was made. {refusal} "
                    "The site's owner can still move the whole site with a backup."
                ) from refusal
    raise Refused("The campaign kept changing while it was being packed. Try again when play pauses.")


def _written(campaign: Campaign) -> bytes:
    ids = {each.name: list(each.rows(campaign).values_list("pk", flat=True)) for each in SECTIONS}
    if sum(map(len, ids.values())) > versions.MOST_RECORDS:
        raise Refused(f"It is over the limit of {versions.MOST_RECORDS:,} records.")
    places = {name: {pk: place for place, pk in enumerate(pks, 1)} for name, pks in ids.items()}
    places["dossiers"] = {pk: places["characters"].get(pk, 0) for pk in ids["dossiers"]}
    numbering = Numbering(places)
    kinds: Records = {}
    for section in SECTIONS:
        names = telling(section.fields)
        rows = section.rows(campaign).values_list("pk", *(field.attname for field in names.values()))
        kinds[section.name] = {pk: dict(zip(names, values, strict=True)) for pk, *values in rows}

    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        manifest = {"format": versions.FORMAT, "version": versions.current()}
        archive.writestr(versions.MANIFEST, msgspec.json.encode(manifest))
        for section in SECTIONS:
            lines = bytearray()
            for row in section.rows(campaign).iterator(chunk_size=100):
                with naming_faults(section, places[section.name].get(row.pk, 0)):
                    place, record = numbering.row(section.name, row.pk), record_of(section, row)
                    if "webp" in record:
                        image = f"{section.name}/{place}.webp"
                        archive.writestr(image, bytes(record["webp"]), ZIP_STORED)
                        record["webp"] = image
                    record = {"id": place} | translated(section, record, numbering, kinds)
                lines += msgspec.json.encode(record, order="deterministic") + b"\n"
            archive.writestr(f"{section.name}.jsonl", bytes(lines))
    return file.getvalue()
