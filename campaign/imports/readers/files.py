"""A stranger's bytes as text, JSON or a zip, within the limits of what a file may hold."""

import json
import re
import unicodedata
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import accumulate
from math import inf
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from charset_normalizer import from_bytes

from rules.record import Refused

# How much a file may hold. Past any of these it is refused at once.

MEGABYTE = 1024 * 1024
MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * MEGABYTE
MOST_PASTED_MEGABYTES = 2  # Django takes 2.5 MB of a form, apart from its files
MOST_UNPACKED_MEGABYTES = 100
MOST_ROWS = 5000
MOST_COLUMNS = 200
DEEPEST_NESTING = 64


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise Refused(f"That is over the limit of {MOST_ROWS:,} rows. Split it into smaller files.")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"That is over the limit of {MOST_MEGABYTES} MB. Split it into smaller files.")


ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m")
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def decode(data: bytes) -> str:
    """The text, without a byte-order mark and with every line ending in a plain newline."""
    # A table of numbers is not prose, so nothing is sampled or scored: the first encoding that fits wins.
    best = from_bytes(
        data,
        cp_isolation=ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    ).best()
    if best is None or CONTROLS.search(text := TERMINAL_COLOURS.sub("", str(best))):
        raise Refused("That is not a text file, or it is damaged. Save it again as UTF-8 text or CSV.")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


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


MOST_DIGITS = 40
LARGEST_NUMBER = 2**63 - 1
# The closing quote is optional so that a string that never ends is scanned once.
STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
NOT_BRACKETS = re.compile(r"[^\[\]{}]+")
ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|(u0000|ud[89a-f]..)|.)", re.IGNORECASE)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def parse_json(text: str, first_line: int = 1) -> object:
    """One JSON document. `first_line` is where it starts in its file, for the messages."""
    text = text.removeprefix("\ufeff")
    _check_nesting(text)
    _check_characters(text, first_line)
    try:
        return json.loads(
            text, parse_int=_whole, parse_float=_fraction, parse_constant=_fraction, strict=False
        )
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise Refused(f"The JSON is cut short at line {line}. Export it again, whole.") from None
        cause = f"line {line}, column {error.colno} ({error.msg.removesuffix(' at').lower()})"
        raise Refused(f"The JSON is damaged at {cause}. Mend that, or export it again.") from None


def _check_nesting(text: str) -> None:
    brackets = NOT_BRACKETS.sub("", STRING.sub("", text))
    if any(depth > DEEPEST_NESTING for depth in accumulate(1 if mark in "[{" else -1 for mark in brackets)):
        raise Refused(f"The JSON is nested past the limit of {DEEPEST_NESTING} levels. Export it again.")


def _check_characters(text: str, first_line: int) -> None:
    found = UNSTORABLE.search(text) or next((escape for escape in ESCAPE.finditer(text) if escape[1]), None)
    if found:
        line = first_line + text.count("\n", 0, found.start())
        raise Refused(
            f"Line {line} of the JSON holds a NUL or half of a character, which is not text. Remove it."
        )


def _whole(digits: str) -> int:
    _fraction(digits)
    return int(digits)


def _fraction(digits: str) -> float:
    if len(digits) > MOST_DIGITS or not abs(float(digits)) < LARGEST_NUMBER:
        raise Refused(
            f"The JSON holds a number that is too large or not a number ({digits[:20]}). Mend that."
        )
    return float(digits)
