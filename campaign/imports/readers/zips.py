"""Zip files from strangers: measured before they are unpacked."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from campaign.imports.readers.limits import MEGABYTE, MOST_UNPACKED_MEGABYTES
from rules.record import Refused

MOST_MEMBERS = 10_000
DIRECTORY_ENTRY = b"PK\x01\x02"
ENCRYPTED = 0x1
# zipfile has no one error for a file that lies about itself.
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError, OverflowError)
DAMAGED = "That zip file is damaged or cut short. Save or download it again."


def open_zip(
    data: bytes | IO[bytes],
    most_megabytes: int | None = MOST_UNPACKED_MEGABYTES,
    most_members: int = MOST_MEMBERS,
) -> ZipFile:
    file = BytesIO(data) if isinstance(data, bytes) else data
    file.seek(0)
    # Counted in the bytes, because opening builds the whole list whatever size it claims to be.
    if sum(piece.count(DIRECTORY_ENTRY) for piece in iter(lambda: file.read(MEGABYTE), b"")) > most_members:
        raise Refused(f"That zip holds over the limit of {most_members:,} files. Zip only what is needed.")
    try:
        archive = ZipFile(file)
    except DAMAGE:
        raise Refused(DAMAGED) from None
    members = archive.infolist()
    if any(member.flag_bits & ENCRYPTED for member in members):
        raise Refused("That zip is locked with a password. Save it again without one.")
    # Only these two methods can be unpacked a measured piece at a time.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise Refused(
            "That zip is packed in an unusual way. Zip it again with ordinary (deflate) compression."
        )
    if most_megabytes and sum(member.file_size for member in members) > most_megabytes * MEGABYTE:
        raise Refused(
            f"Unpacked, that file is over the limit of {most_megabytes} MB. Split it into smaller files."
        )
    return archive


def read_member(archive: ZipFile, name: str) -> bytes:
    return b"".join(pieces_of(archive, name, MEGABYTE))


def pieces_of(archive: ZipFile, name: str, most_bytes: int, *, lines: bool = False) -> Iterator[bytes]:
    """One file of an opened zip. No more is unpacked than the size that `open_zip` allowed it."""
    try:
        member = archive.getinfo(name)
    except KeyError:
        raise Refused(f"That zip has no {name!r} in it. Save or download it again.") from None
    try:
        with archive.open(member) as packed:
            while piece := packed.readline(most_bytes) if lines else packed.read(most_bytes):
                yield piece
    except DAMAGE:
        raise Refused(DAMAGED) from None
