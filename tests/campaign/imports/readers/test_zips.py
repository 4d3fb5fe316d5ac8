import contextlib
import random
import zipfile
from io import BytesIO

import pytest

from campaign.imports.readers.files import open_zip, read_member
from rules.record import Refused


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def with_directory_bytes(data, offset, written):
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + written + data[at + len(written) :]


def test_a_member_comes_back_whole():
    assert read_member(open_zip(zipped({"a": b"lasgun" * 99, "b": b""})), "a") == b"lasgun" * 99


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: zipped({"a": bytes(600_000), "b": bytes(600_000)}), "limit of 1 MB"),
        (lambda: zipped(dict.fromkeys(map(str, range(10_001)), b""), zipfile.ZIP_STORED), "10,000 files"),
        (lambda: with_directory_bytes(zipped({"a": b"x"}), 8, b"\x01"), "password"),
        (lambda: zipped({"a": b"x"}, zipfile.ZIP_BZIP2), "unusual way"),
        (lambda: zipped({"a": b"x"})[:-9], "cut short"),
        (lambda: zipped({"b": b"x"}), "has no 'a'"),
        (lambda: with_directory_bytes(zipped({"a": bytes(2_000_000)}), 24, b"\x09\0\0\0"), "damaged"),
    ],
)
def test_a_zip_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read_member(open_zip(data(), most_megabytes=1), "a")


def test_a_damaged_zip_is_read_rightly_or_refused():
    chance, whole = random.Random(6), zipped({"a": b"lasgun" * 20, "é": b"x"})
    for _ in range(3000):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice((0, 255, chance.randrange(256)))
        with contextlib.suppress(Refused):
            assert read_member(open_zip(bytes(data)), "a") == b"lasgun" * 20
