"""What 0.1.0's imports put in a Background under a label that keeps it for the GM.

Both a migration and the upgrade of an archive move it to the GM notes. 0.1.0 dropped the label of a column or
a stat block's line, so only a label within the text, or that of a Foundry field, is left to go by.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

_GM = r"(?:[gd]m|game ?master)(?:['’]?s)?"
_WORDS = rf"{_GM}(?:[ -](?:notes?|only|eyes only|info|secrets?))?|for the {_GM}|secrets?(?: notes?)?|hidden|spoilers?"
_SECRET = re.compile(
    rf"(?:^[ \t#*]{{0,9}}|(?<=[.!?] ))[(\[]?(?:{_WORDS})[)\]*]{{0,3}} ?(?::|\r?$)",
    re.IGNORECASE | re.MULTILINE,
)
_OPEN = re.compile(r"^(?:Background|Home ?world|Role|Faction|Subfaction):", re.MULTILINE)
_BY_A_PLAYER = re.compile(r" has \d+ Wounds and ")  # the log says so only of a player's own import


@dataclass
class Secrets:
    """By character. Read the whole log, oldest first, and then each dossier."""

    dossier: str  # what the log's changes call each model
    character: str

    def __post_init__(self) -> None:
        self.imported: dict[int, str | None] = {}  # None until an edit shows what the import wrote
        self.passages: dict[int, list[str]] = {}

    def read_action(self, title: str, lines: Iterable[Any], changes: Iterable[Any]) -> None:
        by_a_gm = title == "An import" and not any(_BY_A_PLAYER.search(line["text"]) for line in lines)
        for change in changes:
            pk, what = change["pk"], (change["model"], *change["path"])
            if by_a_gm and what == (self.character, "removed"):
                self.imported[pk] = None
            elif what == (self.dossier, "background") and self.imported.get(pk, "") is None:
                self.imported[pk] = change["before"]

    def read_dossier(self, pk: int, background: str) -> None:
        text, found = self.imported.get(pk, ""), []
        text = background if text is None else text
        at = 0
        while label := _SECRET.search(text, at):
            end = _OPEN.search(text, label.end())
            at = end.start() if end else len(text)
            found.append(text[label.start() : at].strip())
        if found:
            self.passages[pk] = found

    def background(self, pk: int, text: str) -> str:
        """Line by line, since it may have been edited around them."""
        if pk not in self.passages:
            return text
        passages = [each.splitlines() for each in self.passages[pk]]
        secret = {line.strip() for each in passages for line in each} - {""}
        kept = "\n".join(line for line in text.splitlines() if line.strip() not in secret)
        for first, *_ in passages:
            kept = kept.replace(f" {first}", "")
        return kept.strip()

    def gm_notes(self, pk: int, text: str) -> str:
        return "\n\n".join(filter(None, (text, *self.passages[pk]))) if pk in self.passages else text

    def change(self, change: dict[str, Any]) -> dict[str, Any]:
        """So that an undo neither puts them back in the Background, nor takes them out of the GM notes."""
        mends = {(self.dossier, "background"): self.background, (self.character, "gm_notes"): self.gm_notes}
        mend = mends.get((change["model"], *change["path"]))
        return (
            change | {side: mend(change["pk"], change[side]) for side in ("before", "after")}
            if mend
            else change
        )
