"""Reading an archive, which anyone may have written. All of it is checked before any of it is stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import msgspec
from django.core.exceptions import ValidationError
from django.template import TemplateDoesNotExist
from PIL import Image

from campaign.play.models import Action
from campaign.play.sitting import Sitting
from campaign.play.templatetags.story import story
from campaign.readers.json_text import parse_json
from campaign.readers.limits import MEGABYTE
from campaign.readers.zips import open_zip, read_member
from campaign.website.archive import shapes, versions
from campaign.website.archive.columns import columns_of
from campaign.website.archive.contents import ACTIONS, CAMPAIGN, SECTIONS, Section
from campaign.website.archive.numbering import Numbering
from campaign.website.archive.records import LARGEST, Records, telling, translated
from campaign.website.archive.shapes import Data
from rules.cases.played import SENSELESS
from rules.record import Refused
from rules.story import Line

NOT_AN_ARCHIVE = "That is not a campaign's archive. A GM gets one from the campaign's Export page."


@dataclass(frozen=True)
class Checked:
    lines: dict[str, list[bytes]]  # each section's records in today's version, as JSON, which is far smaller
    kinds: Records
    images: dict[str, bytes]

    def records(self, section: Section) -> Iterator[Data]:
        return map(msgspec.json.decode, self.lines[section.name])


class _Manifest(msgspec.Struct):
    format: str
    version: int


def check_size(size: int) -> None:
    if size > versions.MOST_MEGABYTES * MEGABYTE:
        raise Refused(f"The archive is over the limit of {versions.MOST_MEGABYTES} MB.")


def checked(data: bytes) -> Checked:
    check_size(len(data))
    if not data.startswith(b"PK"):
        raise Refused(NOT_AN_ARCHIVE)
    archive = open_zip(data, versions.MOST_UNPACKED_MEGABYTES)
    found = _read(archive, _version(archive))
    if len(found.lines[CAMPAIGN.name]) != 1:
        raise Refused("The archive is damaged: it must hold exactly one campaign.")
    unchanged = Numbering({name: {each: each for each in ids} for name, ids in found.kinds.items()})
    for section in SECTIONS:
        for record in found.records(section):
            with naming_faults(section, record["id"]):
                _try_out(section, record["id"], translated(section, record, unchanged, found.kinds))
    _read_images(archive, found)
    return found


@contextmanager
def naming_faults(section: Section, number: int) -> Iterator[None]:
    try:
        yield
    except (*SENSELESS, ValidationError, TemplateDoesNotExist) as fault:
        why = fault.messages[0] if isinstance(fault, ValidationError) else str(fault)
        if not isinstance(fault, Refused | ValidationError | msgspec.ValidationError):
            why = "its parts do not fit together"
        raise Refused(
            f"Record {number} of the {section.name} is damaged: {why[:200].rstrip('.')}."
        ) from fault


def _version(archive: ZipFile) -> int:
    if versions.MANIFEST not in archive.namelist():
        raise Refused(NOT_AN_ARCHIVE)
    try:
        manifest = msgspec.convert(_parsed(read_member(archive, versions.MANIFEST), 1), _Manifest)
    except ValueError:
        raise Refused(NOT_AN_ARCHIVE) from None
    if manifest.format != versions.FORMAT or manifest.version < 1:
        raise Refused(NOT_AN_ARCHIVE)
    if manifest.version > versions.current():
        raise Refused(
            f"That archive is in version {manifest.version} of the format, and this site reads up to version "
            f"{versions.current()}. Ask the site's owner to update Fateburn."
        )
    return manifest.version


def _read(archive: ZipFile, version: int) -> Checked:
    found, room = Checked({}, {}, {}), versions.MOST_RECORDS
    for section in SECTIONS:
        name = f"{section.name}.jsonl"
        is_later = version < versions.current() and name not in archive.namelist()
        text = b"" if is_later else read_member(archive, name).strip()
        room -= text.count(b"\n") + bool(text)
        if room < 0:
            raise Refused(f"The archive is over the limit of {versions.MOST_RECORDS:,} records.")
        lines, kinds = found.lines.setdefault(section.name, []), found.kinds.setdefault(section.name, {})
        for number, line in enumerate(BytesIO(text), 1):
            with naming_faults(section, number):
                record = msgspec.convert(_parsed(line, number), dict[str, Any])
                record = _whole(section, versions.upgraded(section.name, record, version))
                if record["id"] <= next(reversed(kinds), 0):
                    raise Refused("its id is not above the one before")
                kinds[record["id"]] = telling(record)
                lines.append(msgspec.json.encode(record))
    return found


def _parsed(line: bytes, number: int) -> object:
    if len(line) > versions.MOST_RECORD_MEGABYTES * MEGABYTE:
        raise Refused(f"it is over the limit of {versions.MOST_RECORD_MEGABYTES} MB")
    return parse_json(line.decode(), number)


def _whole(section: Section, record: Data) -> Data:
    """With the default of any field that is newer than the archive."""
    if unknown := record.keys() - section.fields.keys() - {"id"}:
        raise Refused(f"this site knows no “{min(unknown)[:40]}”")
    if type(record.get("id")) is not int or record["id"] > LARGEST:
        raise Refused("it has no id")
    if section.name == "dossiers" and record.get("character") != record["id"]:
        raise Refused("its id is not its character's")
    return record | {
        name: field.get_default() for name, field in section.fields.items() if name not in record
    }


def _try_out(section: Section, number: int, record: Data) -> None:
    row = section.model(**{"pk": number} | columns_of(section, record))
    section.read(row)
    if section is ACTIONS and isinstance(row, Action):
        if row.status == Action.Status.OPEN and shapes.wizard_of(record):
            Sitting(row).replay()
        if row.number and not row.ended:
            raise Refused("it is in the log, but never ended")
        for line in msgspec.convert(row.lines, list[Line]):
            _draw(line)


def _draw(line: Line) -> None:
    if line.picture and not line.picture.kind.isidentifier():
        raise Refused("it has a picture of no known kind")
    story([line])
    if line.otherwise:
        _draw(line.otherwise)


def _read_images(archive: ZipFile, found: Checked) -> None:
    """They are decoded in full, but kept as they came: encoding them again would blur them at each move."""
    names = [
        each["webp"] for section in SECTIONS if "webp" in section.fields for each in found.records(section)
    ]
    if len(names) > versions.MOST_IMAGES:
        raise Refused(f"The archive is over the limit of {versions.MOST_IMAGES:,} images.")
    if len(set(names)) < len(names):
        raise Refused("The archive is damaged: two records share one image.")
    room: float = versions.MOST_MEGAPIXELS_IN_ALL
    for name in names:
        found.images[name] = read_member(archive, name)
        room -= _megapixels(name, found.images[name])
        if room < 0:
            raise Refused(f"The images are over the limit of {versions.MOST_MEGAPIXELS_IN_ALL:,} megapixels.")


def _megapixels(name: str, webp: bytes) -> float:
    try:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
            size: float = image.width * image.height / 1_000_000
            if size <= versions.MOST_MEGAPIXELS:
                image.load()
                return size
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        pass
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refused(f"The archive is damaged: {name[:80]} is not a whole WebP image.") from None
    raise Refused(f"{name[:80]} is over the limit of {versions.MOST_MEGAPIXELS} megapixels.")
