"""A document's fields, read one at a time so that whatever nobody read can be kept as a note."""

import html
import re
from collections.abc import Iterator, Mapping

import msgspec

from campaign.imports.readers.drafting import Draft, Made, read_name
from campaign.imports.readers.foundry.documents import Document, dig, table, words
from campaign.imports.readers.spellings import is_dash, short, tidy
from rules.d100.character.profile import LONGEST_NAME

NUMBER = re.compile(r"([+-]?[0-9]{1,9}(?:\.[0-9]{1,20})?) ?(?:m|kg)?", re.IGNORECASE)
# How Foundry draws a sheet, and what it works out again each time.
FURNITURE = {
    *("label", "short", "isSpecialist", "characteristics", "characteristic", "selectedCharacteristic"),
    *("cost", "starter", "taken", "rolled", "container", "containerTypes", "total", "isLeft", "isRight"),
}
CODE = re.compile(r"<(?:script|style)\b.*?(?:</(?:script|style)>|\Z)", re.DOTALL | re.IGNORECASE)
BREAK = re.compile(r"<(?:br|/p|/div|/li|/tr|/h[1-6])\b[^<>]*+>", re.IGNORECASE)
CELL = re.compile(r"</t[dh]>", re.IGNORECASE)
TAG = re.compile(r"<[/!]?[a-zA-Z-][^<>]*+>")
LINK = re.compile(r"@\w++\[[^\[\]]*+\]\{([^{}]*+)\}")
ENTITY = re.compile(r"&#?\w{1,32};")


def without_markup(markup: str) -> str:
    text = TAG.sub("", CELL.sub(" ", BREAK.sub("\n", CODE.sub("", markup))))
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]), LINK.sub(r"\1", text))
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def spaced(key: str) -> str:
    """A key in words: "sleightOfHand" is "sleight of hand"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[._]", " ", key[:200]).lower()


def shown(value: object) -> str:
    return without_markup(value) if isinstance(value, str) else msgspec.json.encode(value).decode()


class Fields:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.payload = document.payload
        self.taken: set[str] = set()
        self.name, self.notes, self.warnings = read_name(words(document.raw.get("name")))

    def doubt(self, warning: str, note: str) -> None:
        self.warnings.append(warning)
        self.notes.append(note)

    def unusable(self, what: str, value: object) -> None:
        written = shown(value)
        self.doubt(f"“{short(written)}” cannot be used as {what}. Check it.", f"{what}: {written}")

    def take(self, path: str) -> object:
        self.taken.add(path)
        return dig(self.payload, path)

    def skip(self, *paths: str) -> None:
        self.taken.update(paths)

    def text(self, path: str) -> str:
        value = dig(self.payload, path)
        return "" if value is None or isinstance(value, dict | list) else shown(self.take(path))

    def flag(self, path: str) -> bool:
        return self.take(path) in (True, "true")

    def amount(self, path: str, *, needed: bool = False) -> float | None:
        """Foundry's forms often save a number as text."""
        value = self.take(path)
        written = "" if value is None else tidy(shown(value))
        if is_dash(written):
            return 0.0
        if not written:
            if needed:
                self.warnings.append(f"The file has no {spaced(path)}. Fill it in.")
            return None
        if found := NUMBER.fullmatch(written):
            return float(found[1])
        self.unusable(spaced(path), value)
        return None

    def number(self, path: str, *, needed: bool = False) -> int | None:
        amount = self.amount(path, needed=needed)
        if amount is None or amount.is_integer():
            return None if amount is None else int(amount)
        self.unusable(spaced(path), amount)
        return None

    def draft(self, shape: type[Made], values: Mapping[str, object]) -> Draft[Made]:
        """With those values that the record allows. Each of the others is a warning and a note."""
        draft = Draft(shape, self.name)
        draft.notes, draft.warnings = self.notes, self.warnings
        for key, value in values.items():
            kept = value
            if isinstance(value, list):
                kept = [each for each in value if self._fits(draft, key, [each])]
            elif isinstance(value, dict):
                kept = {name: each for name, each in value.items() if self._fits(draft, key, {name: each})}
            if kept is not None and self._fits(draft, key, kept):
                draft.values[key] = kept
        return draft

    def _fits(self, draft: Draft[Made], key: str, value: object) -> bool:
        if not (fits := draft.fits(key, value)):
            self.unusable(spaced(key), value)
        return fits

    def all_notes(self) -> list[str]:
        """Call it last: it includes every field that holds something and has not been read."""
        effects = self.document.raw.get("effects")
        names = (
            [table(each).get("name") or table(each).get("label") for each in effects]
            if isinstance(effects, list)
            else []
        )
        unapplied = [f"Effect, not applied: {shown(name)}" for name in names if name]
        return [*self.notes, *self._unread(self.payload, ""), *unapplied]

    def _unread(self, values: dict[str, object], above: str) -> Iterator[str]:
        for key, value in sorted(values.items()):
            path = above + key[:LONGEST_NAME]
            if not value or value == "0" or path in self.taken or key in FURNITURE:
                continue
            if isinstance(value, dict):
                yield from self._unread(value, f"{path}.")
            elif written := shown(value):
                yield f"{spaced(path).capitalize()}: {written}"
