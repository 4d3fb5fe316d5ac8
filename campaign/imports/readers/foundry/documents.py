"""The documents in an export or a pack, with the entries that a pack has since replaced taken out."""

from collections.abc import Iterator
from enum import StrEnum

from campaign.imports.readers.files import MOST_ROWS, check_rows, parse_json
from campaign.imports.readers.parsed import Ambiguous
from campaign.imports.readers.spellings import tidy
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


# Two systems keep different things under the same names, so an actor's must be known.

NAMED_AT = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")


class System(StrEnum):
    POINTS = "dark-heresy"  # advances are points, and `wounds.value` is damage taken
    STEPS = "dark-heresy-2nd"  # advances are steps, and `wounds.value` is what is left


LABELS = {
    System.POINTS: "Wounds count up with damage (dark-heresy)",
    System.STEPS: "Wounds count down (dark-heresy-2nd)",
}


def check_game(document: Document) -> None:
    if (named := _named(document)) and named not in LABELS:
        raise Refused(
            f"{document.name[:80]} is from Foundry's “{named[:80]}” system. Only dark-heresy and "
            "dark-heresy-2nd can be read: paste a stat block instead."
        )


def systems_of(actors: list[Document], reading: str) -> list[System]:
    """An actor that shows no sign is of the system that was chosen, or that the rest of its file is."""
    own = [_system(actor) for actor in actors]
    in_file = {System(reading)} if reading in LABELS else {system for system in own if system}
    if None in own and len(in_file) != 1:
        raise Ambiguous(
            f"{actors[own.index(None)].name[:80]} could be from either of Foundry's Dark Heresy systems, "
            "which count Wounds and advances differently. Which is it?",
            {system.value: label for system, label in LABELS.items()},
        )
    return [system or next(iter(in_file)) for system in own]


def _named(document: Document) -> str:
    return next(filter(None, (words(dig(document.raw, path)) for path in NAMED_AT)), "")


def _system(actor: Document) -> System | None:
    if named := _named(actor):
        return System(named)
    scores = [table(each) for each in table(actor.payload.get("characteristics")).values()]
    skills = [table(each) for each in table(actor.payload.get("skills")).values()]
    advances = [str(each.get("advance")) for each in (*scores, *skills)]
    items = [Document(table(each)).payload for each in actor.contents]
    points = (
        any(advance in {"-20", "10", "15", "20", "25", "30"} for advance in advances)
        or any("aptitudes" in score for score in scores)
        or any("isAdditive" in item for item in items)
    )
    steps = (
        any(advance in {"1", "2", "3", "4"} for advance in advances)
        or "backpack" in actor.payload
        or any("modifier" in score for score in scores)
        or any("armourPoints" in item for item in items)
    )
    if points == steps:
        return None
    return System.POINTS if points else System.STEPS
