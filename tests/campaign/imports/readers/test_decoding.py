import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.imports.readers.files import decode
from rules.record import Refused


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["Name;WS\r\nChloë Brandt;44\r", "É ×2 ½ “—”", "Thug;30\r\n" * 999 + "René"], ids=len
)
def test_a_name_survives_however_it_was_saved(encoding, text):
    assert decode(text.encode(encoding)) == text.replace("\r\n", "\n").replace("\r", "\n")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Name".encode("utf-16")[:-1]])
def test_a_picture_or_half_a_letter_is_refused(data):
    with pytest.raises(Refused, match="damaged"):
        decode(data)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.binary(max_size=60))
def test_any_bytes_are_read_or_refused(data):
    try:
        text = decode(data)
    except Refused:
        return
    assert b"\0" not in text.encode()
