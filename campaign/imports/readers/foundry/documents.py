"""The documents in an export or a pack, with the entries that a pack has since replaced taken out."""

from collections.abc import Iterator

from campaign.imports.readers.json_text import parse_json
from campaign.imports.readers.limits import MOST_ROWS, check_rows
from campaign.imports.readers.wording import tidy
from rules.d100.character.profile import plain
from rules.record import Record, Refused

MOST_PACK_LINES = 10 * MOST_ROWS  # a pack keeps every old version of an entry
MOST_BELONGINGS = 1000
ACTORS = {"acolyte", "npc", "vehicle", "warband", "xenos"}


class Document(Record, frozen=True):
    raw: dict[str, object]

    @property
    def name(self) -> str:
        return words(self.raw.get("name")) or "Unnamed"

    @property
    def kind(self) -> str:
        """Its type, without case or spaces."""
        return plain(tidy(words(self.raw.get("type"))[:40]))

    @property
    def payload(self) -> dict[str, object]:
        return table(self.raw.get("system")) or table(self.raw.get("data"))

    @property
    def is_character(self) -> bool:
        return "characteristics" in self.payload and self.kind not in {"vehicle", "warband"}

    @property
    def is_item(self) -> bool:
        has_payload = any(isinstance(self.raw.get(key), dict) for key in ("system", "data"))
        return has_payload and bool(self.kind) and self.kind not in ACTORS and not self.is_character

    @property
    def contents(self) -> list[object]:
        """An actor's items, or those that `dark-heresy-2nd` keeps inside an item."""
        nested = dig(self.raw, "flags.dark-heresy-2nd.nested")
        contents = [
            each for held in (self.raw.get("items"), nested) if isinstance(held, list) for each in held
        ]
        if len(contents) > MOST_BELONGINGS:
            raise Refused(f"{self.name[:80]} holds over the limit of {MOST_BELONGINGS:,} items. Remove some.")
        return contents


def table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}


def words(value: object) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""


def dig(value: object, path: str) -> object:
    for key in path.split("."):
        value = table(value).get(key)
    return value


def read_documents(text: str) -> tuple[list[Document], list[str]]:
    """With warnings about the file. In a pack, the last line with an id is the one that holds."""
    latest: dict[str | int, Document] = {}
    warnings = []
    entries, is_pack = _entries(text)
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            warnings.append(f"Entry {number} is not a Foundry document, and is left out.")
            continue
        key = (is_pack and words(entry.get("_id"))) or number
        if entry.get("$$deleted"):
            latest.pop(key, None)
        elif "$$indexCreated" not in entry and "$$indexRemoved" not in entry:
            latest[key] = Document(entry)
    check_rows(len(latest))
    return list(latest.values()), warnings


def _entries(text: str) -> tuple[Iterator[object], bool]:
    # Not splitlines(), which also breaks at characters that JSON allows in a string.
    first, _, rest = text.lstrip("\ufeff \t\r\n").partition("\n")
    if first.startswith("{") and first.rstrip().endswith("}") and rest.lstrip().startswith("{"):
        if text.count("\n{") > MOST_PACK_LINES:
            raise Refused(f"That pack is over the limit of {MOST_PACK_LINES:,} lines. Split it up.")
        lines = enumerate(text.split("\n"), 1)
        return (parse_json(line, number) for number, line in lines if line.strip()), True
    whole = parse_json(text)
    # Compendium exporters wrap the list in a document that has no payload of its own.
    if isinstance(whole, dict) and not Document(whole).payload and isinstance(whole.get("items"), list):
        whole = whole["items"]
    entries = whole if isinstance(whole, list) else [whole]
    check_rows(len(entries))
    return iter(entries), False
