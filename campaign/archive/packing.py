"""Writing an archive."""

from collections.abc import Iterator
from contextlib import contextmanager
from shutil import copyfileobj
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.db import connection

from campaign.archive import versions
from campaign.archive.checking import checked, naming_faults, scratch_file
from campaign.archive.contents import SECTIONS, Section
from campaign.archive.numbering import Numbering
from campaign.archive.records import Records, record_of, telling, translated
from campaign.campaigns.models import Campaign
from rules.record import Refused

# Django's own transactions will not do: SQLite's take the write lock, and PostgreSQL's see later commits.
_BEGIN_READING = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
LIGHTEST = 1  # at this level nothing shrinks by `versions.MOST_SWELLING`, so no export is taken for a bomb


def write_archive(campaign: Campaign, file: IO[bytes]) -> None:
    """The campaign as it stood at one moment. The file is read back, so a useless one is never given out."""
    try:
        with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=LIGHTEST) as archive:
            _write(campaign, archive)
        with checked(file):
            file.seek(0)
    except Refused as refusal:
        raise Refused(
            f"No site could import this campaign's archive, so none was made. {refusal} "
            "The site's owner can still move the whole site with a backup."
        ) from refusal


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query inside sees the database as the first one did, and no writer waits."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN_READING[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(campaign: Campaign, archive: ZipFile) -> None:
    kinds: Records = {}
    for section in SECTIONS:
        names = telling(section.fields)
        rows = section.rows(campaign).values_list("pk", *(field.attname for field in names.values()))
        kinds[section.name] = {pk: dict(zip(names, values, strict=True)) for pk, *values in rows.iterator()}
    places = {name: {pk: place for place, pk in enumerate(pks, 1)} for name, pks in kinds.items()}
    places["dossiers"] = {pk: places["characters"].get(pk, 0) for pk in kinds["dossiers"]}

    manifest = {"format": versions.FORMAT, "version": versions.current()}
    archive.writestr(versions.MANIFEST, msgspec.json.encode(manifest))
    for section in SECTIONS:
        with scratch_file() as lines:  # a zip is written one file at a time, and the images go first
            lines.writelines(_lines(section, campaign, archive, Numbering(places), kinds))
            lines.seek(0)
            with archive.open(f"{section.name}.jsonl", "w", force_zip64=True) as member:
                copyfileobj(lines, member)


def _lines(
    section: Section, campaign: Campaign, archive: ZipFile, numbering: Numbering, kinds: Records
) -> Iterator[bytes]:
    for row in section.rows(campaign).iterator(chunk_size=20):
        with naming_faults(section, numbering.mention(section.name, row.pk)):
            place, record = numbering.row(section.name, row.pk), record_of(section, row)
            if "webp" in record:
                image = f"{section.name}/{place}.webp"
                archive.writestr(image, bytes(record["webp"]), ZIP_STORED)
                record["webp"] = image
            record = {"id": place} | translated(section, record, numbering, kinds)
        yield msgspec.json.encode(record, order="deterministic") + b"\n"
