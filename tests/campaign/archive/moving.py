"""Words for scenes about archives."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

from django.db import connection
from PIL import Image

from campaign.archive.contents import SECTIONS
from campaign.archive.packing import write_archive
from campaign.archive.unpacking import import_archive
from campaign.characters.models import Character
from campaign.encounters.models import Encounter

FAR = 770_000


def pack(campaign):
    file = BytesIO()
    write_archive(campaign, file)
    return file.getvalue()


def unpack(data, gm):
    return import_archive(BytesIO(data), gm)


def files_of(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def records_of(files, section):
    return [json.loads(line) for line in files[f"{section}.jsonl"].splitlines()]


def with_records(files, section, records):
    return files | {f"{section}.jsonl": "\n".join(map(json.dumps, records)).encode()}


def as_version_1(files):
    """For scenes whose log changes no combatant."""
    places = {each["id"]: each["encounter"] for each in records_of(files, "combatants")}
    characters = records_of(files, "characters")
    for each in characters:
        each["encounter"] = places.get(each.pop("combatant"))
    manifest = json.dumps({"format": "fateburn-campaign", "version": 1})
    return zipped(with_records(files, "characters", characters) | {"manifest.json": manifest})


def webp(colour):
    file = BytesIO()
    Image.new("RGB", (4, 4), colour).save(file, "WEBP")
    return file.getvalue()


def count_from_far():
    """From now on ids are unlike any other number, so that one that was overlooked can be found."""
    with connection.cursor() as cursor:
        for table in (Character._meta.db_table, Encounter._meta.db_table):
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, FAR])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, FAR])


def far_ids(data):
    text = b"".join(content for name, content in files_of(data).items() if name.endswith(".jsonl"))
    return re.findall(rb".{0,60}(?<![\d.])770\d{3}(?!\d).{0,20}", text)


def everything():
    return [list(section.model.objects.order_by("pk").values()) for section in SECTIONS]
