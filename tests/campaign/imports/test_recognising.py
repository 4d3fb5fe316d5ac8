import json
import random
import subprocess
import sys
import zipfile
from contextlib import suppress
from io import BytesIO

import pytest

from campaign.hosting.command.inspection import report
from campaign.imports.readers.files import MOST_BYTES
from campaign.imports.readers.recognise import read
from rules.record import Refused, to_data
from tests.campaign.imports.bringing import GANG, character_file
from tests.campaign.table import VEX


def zipped(*names):
    written = BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    return written.getvalue()


REFUSALS = {
    "is a PDF": b"%PDF-1.7",
    "is a picture": b"RIFF\n\0\0\0WEBPVP8 ",
    "old Office file": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "whole campaign": zipped("manifest.json"),
    "Word document": zipped("word/document.xml"),
    "holds 2 rosters": zipped("a.ros", "b.ROS"),
    "empty": b" \n",
    "limit of 20 MB": bytes(MOST_BYTES + 1),
    "its file is version 99": character_file({"new": 1}, version=99).encode(),
    "damaged.*profile.ws": character_file({"ws": 900}).encode(),
}


@pytest.mark.parametrize("why", REFUSALS)
def test_a_refusal_says_what_the_file_is(why):
    with pytest.raises(Refused, match=why):
        read(REFUSALS[why])


def test_a_name_cannot_carry_the_marks_that_hide_one():
    (parsed,) = read(character_file({"name": "⟦Vex⟧"}).encode()).parsed_items
    assert parsed.thing.name == "[Vex]"


def test_a_mangled_character_is_read_or_refused():
    dice, whole = random.Random(6), character_file(to_data(VEX), portrait="AAAA", background="Hive")
    junk = ["", "null", "-1", "[]", "{}", '"', "1e999", r"\u0000", r"\ud800", "true", "9" * 30]
    for _ in range(300):
        at = dice.randrange(len(whole))
        with suppress(Refused):
            parsed_file = read((whole[:at] + dice.choice(junk) + whole[at + dice.randrange(4) :]).encode())
            assert "\\u0000" not in json.dumps(report(parsed_file))


def inspect(text):
    script = "import sys; sys.modules['django'] = None; from campaign.hosting.command import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "inspect", "-"], input=text.encode(), capture_output=True
    )
    return done.returncode, json.loads(done.stdout)


def test_inspect_reads_standard_input_without_django():
    status, found = inspect(GANG)
    assert (status, found["kind"], found["count"], found["characters"][1]["int"]) == (0, "characters", 2, 26)
    status, found = inspect("%PDF-1.7")
    assert (status, list(found)) == (2, ["refused"])
