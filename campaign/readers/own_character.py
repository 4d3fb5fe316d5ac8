"""A character that a Fateburn site exported. It comes back whole, or is refused."""

import msgspec

from campaign.readers.haul import Cargo, Find, Haul
from rules.d100.profile import Profile
from rules.record import Record, Refused

FORMAT, VERSION = "fateburn-character", 1
SOURCE = "a Fateburn character"


class CharacterFile(Record, frozen=True):
    format: str
    version: int
    profile: Profile
    background: str = ""
    private_notes: str = ""
    gm_notes: str = ""
    portrait: bytes | None = None


def read(document: dict[str, object]) -> Haul:
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refused(
            f"That character is from a newer Fateburn: its file is version {version}, and this site reads "
            f"version {VERSION}. Upgrade this site, and try again."
        )
    try:
        file = msgspec.convert(document, CharacterFile)
    except (msgspec.ValidationError, UnicodeError) as fault:
        raise Refused(f"That character’s file is damaged ({str(fault)[:200]}). Export it again.") from None
    find = Find(
        character=file.profile.but(id=""),
        background=file.background,
        private_notes=file.private_notes,
        gm_notes=file.gm_notes,
        portrait=file.portrait or b"",
    )
    return Haul(Cargo.CHARACTERS, SOURCE, (find,))
