"""Numbers and lists, as people write them."""

import re
import unicodedata

# Spaces are single by the time any pattern meets them, which keeps every search linear.
_ODD = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "") | {"⁄": "/"}
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_WHOLE = re.compile(r"([+-]?(?:[1-9]\d{0,2}(?:[, ]\d{3}){1,2}|\d{1,9}))(?:[.,]0{1,2})?", re.ASCII)
SCIENTIFIC = re.compile(r"\d(?:\.\d{1,15})?e[+-]\d\d", re.ASCII | re.I)
_NOTHING = {"", "-", "--", "---", "none", "n/a", "na", "nil", "null", "nan"}


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("\ufffd", text))


def regular(text: str) -> str:
    """Without ligatures, wide letters, odd dashes or invisible marks."""
    return unicodedata.normalize("NFKC", printable(text)).translate(_ODD)


def tidy(text: str) -> str:
    return " ".join(regular(text).split())


def is_dash(text: str) -> bool:
    return bool(text) and not text.strip("- ")


def says_nothing(text: str) -> bool:
    return text.casefold().rstrip(".") in _NOTHING


def whole_number(text: str) -> int | None:
    """05, 35.0, 3.5E+01 and 1,000 are whole numbers, and a dash is 0."""
    if is_dash(text):
        return 0
    if SCIENTIFIC.fullmatch(text):
        text = f"{float(text):.15g}"
    found = _WHOLE.fullmatch(text.rstrip("%†‡*. "))
    return int(re.sub("[, ]", "", found[1])) if found else None


def entries(text: str) -> list[str]:
    """A list's entries. A comma inside brackets divides nothing."""
    found, start, depth = [], 0, 0
    for mark in re.finditer(r"[()\[\],;\n]", text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            found.append(text[start : mark.start()])
            start = mark.end()
    trimmed = (each.strip(" .").removeprefix("and ") for each in (*found, text[start:]))
    return [each for each in trimmed if not says_nothing(each)]


def short(text: str) -> str:
    """For quoting in a message."""
    return text if len(text) <= 60 else f"{text[:59]}…"
