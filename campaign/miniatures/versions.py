"""A form carries the version of what it opened, so that it never saves over a change unawares."""

import zlib

import msgspec

from rules.record import to_data


def version_of(value: object) -> str:
    return str(zlib.crc32(msgspec.json.encode(to_data(value), order="sorted")))
