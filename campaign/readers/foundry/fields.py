"""A document's fields, read one at a time so that whatever nobody read can be kept as a note."""

import html
import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from campaign.readers.foundry.documents import Document, dig, table
from rules.d100.profile import LONGEST_NAME
from rules.record import Record

Made = TypeVar("Made", bound=Record)

NUMBER = re.compile(r"([+-]?[0-9]{1,9}(?:\.[0-9]{1,20})?) ?(?:m|kg)?", re.IGNORECASE)
BLANK = (None, "", "-", "\N{EN DASH}", "\N{EM DASH}")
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
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.name = document.name[:LONGEST_NAME]
        if self.name != document.name:
            self.doubt("The name is too long, and is cut short.", f"Full name: {document.name}")

    def doubt(self, warning: str, note: str) -> None:
        self.warnings.append(warning)
        self.notes.append(note)

    def unusable(self, what: str, value: object) -> None:
        written = shown(value)
        self.doubt(f"“{written[:60]}” cannot be used as {what}. Check it.", f"{what}: {written}")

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
        if value in BLANK:
            if needed:
                self.warnings.append(f"The file has no {spaced(path)}. Fill it in.")
            return None
        if found := NUMBER.fullmatch(shown(value)):
            return float(found[1])
        self.unusable(spaced(path), value)
        return None

    def number(self, path: str, *, needed: bool = False) -> int | None:
        amount = self.amount(path, needed=needed)
        if amount is None or amount.is_integer():
            return None if amount is None else int(amount)
        self.unusable(spaced(path), amount)
        return None

    def build(self, kind: type[Made], values: dict[str, Any]) -> Made:
        """A record of those values that it allows. Each of the others is a warning and a note."""
        values = {"name": self.name} | {key: value for key, value in values.items() if value is not None}
        try:
            return msgspec.convert(values, kind)
        except msgspec.ValidationError:
            return msgspec.convert(
                {key: values[key] for key in values if self._fits(kind, key, values)}, kind
            )

    def _fits(self, kind: type[Record], key: str, values: dict[str, Any]) -> bool:
        try:
            msgspec.convert({"name": self.name, key: values[key]}, kind)
        except msgspec.ValidationError:
            self.unusable(key.replace("_", " "), values[key])
            return False
        return True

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
        for key, value in values.items():
            path = above + key[:LONGEST_NAME]
            if not value or path in self.taken or key in FURNITURE:
                continue
            if isinstance(value, dict):
                yield from self._unread(value, f"{path}.")
            elif written := shown(value):
                yield f"{spaced(path).capitalize()}: {written}"
