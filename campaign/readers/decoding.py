"""A file's bytes as text, however it was saved."""

import codecs
import re
import unicodedata

from rules.record import Refused

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
SAMPLE = 64 * 1024
WESTERN, MAC = "cp1252", "mac_roman"
OTHER_CODE_PAGES = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "cp932", "cp949", "gb18030", "big5"]
TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m")
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# What another code page looks like when it is read as Western: a sign in a word, or a word of accents.
GARBLED = re.compile(r"[A-Za-z][‚ƒ„†‡ˆ‰‹˜›¡-¬¯-³µ¶¸-¿][A-Za-z]|[a-z][ŠŒŽŸ]|[a-z]‘[ a-z]|[À-ÖØ-öø-ÿ]{4}")


def decode(data: bytes) -> str:
    """The text, without a byte-order mark and with every line ending in a plain newline."""
    text = TERMINAL_COLOURS.sub("", _text(data))
    if CONTROLS.search(text):
        raise Refused("That is not a text file, or it is damaged. Save it again as UTF-8 text or CSV.")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _text(data: bytes) -> str:
    if encoding := _marked(data) or _wide(data[:SAMPLE]):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise Refused("The file's text is damaged or cut short. Save it again as UTF-8.") from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode(_code_page(data), errors="replace")


def _marked(data: bytes) -> str | None:
    return next((encoding for mark, encoding in MARKS if data.startswith(mark)), None)


def _wide(sample: bytes) -> str | None:
    """UTF-16 without a mark, in which every other byte of plain text is zero."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 <= len(sample) or min(even, odd) * 10 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _code_page(data: bytes) -> str:
    """Western Windows unless that reads badly: a few names are too little to detect a code page from."""
    from charset_normalizer import from_bytes  # 3 MB that most servers never need

    telling = b"\n".join(line for line in data[: SAMPLE * 16].splitlines() if not line.isascii())[:SAMPLE]
    western = telling.decode(WESTERN, errors="replace")
    if "\ufffd" not in western and not GARBLED.search(western):
        return WESTERN
    mac = telling.decode(MAC)
    if _only_accents(mac) and not GARBLED.search(mac):
        return MAC
    best = from_bytes(telling, cp_isolation=OTHER_CODE_PAGES).best()
    return best.encoding if best else WESTERN


def _only_accents(text: str) -> bool:
    return all(letter.isascii() or "à" <= letter <= "ÿ" or letter in "–—‘’“”" for letter in text)
