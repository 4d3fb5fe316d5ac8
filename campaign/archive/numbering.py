"""Trading one set of ids for another: a site's for an archive's, or an archive's for a site's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.record import Refused
from rules.story import GM

NOBODY = 0  # no row has this id
_ID = r"([0-9]{1,18})"
_CHARACTER = re.compile(rf"(g?){_ID}(-[0-9]+)?")
_SIDE = re.compile(rf"(side){_ID}([ab](?:-.*)?)")
_BRANCH = re.compile(r"(by|of)?(g?[0-9]+(?:-[0-9]+)?)")
PICKS_OF_PEOPLE = {"quarry", "room"}  # the kinds of question whose options are characters


@dataclass(frozen=True)
class Numbering:
    """Old ids to new, by section. No old id passes through, so none can reach another campaign's rows."""

    sections: Mapping[str, Mapping[int, int]]

    def row(self, section: str, old: object) -> int:
        if type(old) is not int or old not in self.sections[section]:
            raise Refused(f"it refers to something that is not among the {section}")
        return self.sections[section][old]

    def mention(self, section: str, old: int | str) -> int:
        """A record may mention someone who was never here, such as the original of a copied comrade."""
        return self.sections[section].get(int(old), NOBODY)

    def key(self, old: str) -> str:
        """A member's own seat becomes nobody's, since no member travels."""
        if old in {"", GM}:
            return old
        for pattern, section in ((_CHARACTER, "characters"), (_SIDE, "encounters")):
            if found := pattern.fullmatch(old):
                return f"{found[1]}{self.mention(section, found[2])}{found[3] or ''}"
        return str(NOBODY)

    def marked(self, mark: str, old: Any) -> Any:
        """A value that has one of the marks of `rules.ids`."""
        if mark == "encounter":
            return self.mention("encounters", old)
        if mark == "pair":
            return " and ".join(sorted(map(self.key, old.split(" and "))))
        if mark == "turn":
            round_number, _, acting = old.partition(".")
            return f"{round_number}.{self.key(acting)}"
        return self.key(old)

    def answer(self, given: dict[str, Any]) -> dict[str, Any]:
        """A d100 procedure names its branches after characters, as in `by7.caught.9.spray#1`."""
        name, _, nth = given["key"].partition("#")
        *branches, kind = name.split(".")
        answer = given["answer"]
        if kind in PICKS_OF_PEOPLE:
            value = answer["value"]
            picked = (
                [self.key(str(each)) for each in value] if isinstance(value, list) else self.key(str(value))
            )
            answer = answer | {"value": picked}
        return given | {"key": ".".join([*map(self._branch, branches), f"{kind}#{nth}"]), "answer": answer}

    def _branch(self, name: str) -> str:
        found = _BRANCH.fullmatch(name)
        return (found[1] or "") + self.key(found[2]) if found else name
