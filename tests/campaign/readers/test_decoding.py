import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.readers.decoding import decode
from rules.record import Refused


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"],
)
def test_a_name_survives_however_it_was_saved(encoding):
    assert decode("Name;WS\r\nChloë Brandt;44\r".encode(encoding)) == "Name;WS\nChloë Brandt;44\n"


def test_a_cyrillic_code_page_is_detected():
    text = "Name;Notes\nСержант Волков;Старый солдат, который охраняет ворота улья\n"
    assert decode(text.encode("cp1251")) == text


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
