"""A file's bytes as text."""

import re
import unicodedata
from math import inf

from charset_normalizer import from_bytes

from rules.record import Refused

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
