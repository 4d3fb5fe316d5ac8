"""Fitting the text of a page to one campaign. The marks that it reads are listed in docs/rules/README.md."""

import re

from rules.d100.lines import GameLine

NUMBER = re.compile(r"(?P<sign>[+−]?)[0-9]+<!--(?P<field>\w+)-->")
CONDITION = re.compile(r" ?<!--if (?P<negated>not )?(?P<field>\w+)(?: is (?P<member>\w+))?-->")
_WHICH_LINES = re.compile(r"^(- )?\*[^*]+:\* ")


def tailored(text: str, numbers: GameLine, usual: GameLine) -> str:
    """`numbers` are the campaign's, and `usual` those of its line before the GM changed any."""

    def number(mark: re.Match[str]) -> str:
        ours, theirs = (
            format(getattr(line, mark["field"]), "+" if mark["sign"] else "").replace("-", "−")
            for line in (numbers, usual)
        )
        return ours if ours == theirs else f"<mark>{ours}</mark> <small>(usually {theirs})</small>"

    text = "".join(_if_it_applies(line, numbers) for line in text.splitlines(keepends=True))
    text = re.sub(r"\bFate\b", numbers.fate_name, text)
    return NUMBER.sub(number, re.sub(r"Righteous\sFury", numbers.fury_name, text))


def _if_it_applies(line: str, numbers: GameLine) -> str:
    if not (mark := CONDITION.search(line)):
        return line
    value = getattr(numbers, mark["field"])
    holds = value is type(value)[mark["member"]] if mark["member"] else bool(value)
    return _WHICH_LINES.sub(r"\1", CONDITION.sub("", line)) if holds != bool(mark["negated"]) else ""
