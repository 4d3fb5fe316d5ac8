"""Where the characteristics are in a paste: under a header, in pairs, or as bare numbers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign.imports.readers.drafting import Fact
from campaign.imports.readers.npc_facts import LOOSE_BONUS
from campaign.imports.readers.parsed import Ambiguous
from campaign.imports.readers.spellings import (
    CHARACTERISTICS,
    NPC,
    NPC_NUMBERS,
    characteristic_of,
    key_of,
    short,
)
from campaign.imports.readers.stat_blocks.labels import facts_in
from rules.record import Refused

FEWEST = 4  # characteristics that make a stat line
LONGEST = 60  # lines that one can be spread over
TENTH = {"wounds": "The tenth number is Wounds", "influence": "The tenth number is Influence or Infamy"}
USUAL_ORDER = "Its numbers have no headings, so they were read as WS, BS, S, T, Ag, Int, Per, WP and Fel."
_BRACKETED = r"\(\d{1,2}\)"
_VALUE = re.compile(rf"(?:{_BRACKETED})?(?:\d{{1,9}}(?:\.0)?[%†*]?|-{{1,3}}|n/a|\?)(?:{_BRACKETED})?", re.I)
_BONUS = re.compile(_BRACKETED)
_THEN_WOUNDS = re.compile(r"\b(?:wounds|w|hp)[\s:=]{0,3}(\d{1,4}(?:/\d{1,4})?)\.?$", re.I)
_WORD = re.compile(r"(?:weapon|ballistic) skill|will power|n/a|[^\s,;/]+", re.I)


class StatLine(NamedTuple):
    start: int
    stop: int
    facts: list[Fact]
    name: str = ""  # if it is on the same line
    warnings: tuple[str, ...] = ()


def stat_lines(lines: list[str], reading: str) -> Iterator[StatLine]:
    at = floor = 0
    while at < len(lines):
        found = None
        if lines[at].strip():
            found = _under_header(lines, at, floor) or _in_pairs(lines, at) or _bare(lines, at, reading)
        if found:
            yield found
            floor = found.stop
        at = found.stop if found else at + 1


def _filled(lines: list[str], start: int) -> Iterator[int]:
    return (at for at in range(start, min(len(lines), start + LONGEST)) if lines[at].strip())


def _is_bonus_row(line: str) -> bool:
    return bool(_BONUS.search(line)) and not _BONUS.sub("", line).strip()


def _under_header(lines: list[str], start: int, floor: int) -> StatLine | None:
    found = _in_cells(lines, start) or _in_words(lines, start)
    if found is None:
        return None
    above = next((at for at in range(start - 1, max(floor, start - 3) - 1, -1) if lines[at].strip()), start)
    below = next(_filled(lines, found.stop), start)
    first, stop = start, found.stop
    rows = [at for at in range(start, stop) if _is_bonus_row(lines[at])]
    if _is_bonus_row(lines[above]):
        first, rows = above, [above, *rows]
    elif below == stop and _is_bonus_row(lines[below]):
        stop, rows = below + 1, [*rows, below]
    facts = found.facts
    for at in rows:
        facts = _with_bonuses(facts, lines[start], lines[at])
    return StatLine(first, stop, facts, found.name)


def _in_cells(lines: list[str], start: int) -> StatLine | None:
    """A table, where a cell may be empty and a column may be anything."""
    labels = [cell.strip() for cell in lines[start].split("\t")]
    if sum(cell.isalpha() and bool(characteristic_of(cell)) for cell in labels) < FEWEST:
        return None
    at = next((at for at in _filled(lines, start + 1) if not _is_bonus_row(lines[at])), start)
    cells = [cell.strip() for cell in lines[at].split("\t")]
    if not FEWEST <= len(cells) <= len(labels) or re.search(r"\t *\d", lines[start]) or at == start:
        return None
    facts = [
        Fact(key_of(label, NPC), label, cell) for label, cell in zip(labels, cells, strict=False) if cell
    ]
    named = [fact for fact in facts[:1] if not fact.label] or [fact for fact in facts if fact.key == "name"]
    if named:
        facts.remove(named[0])
    return StatLine(start, at + 1, facts, named[0].text if named else "")


def _in_words(lines: list[str], start: int) -> StatLine | None:
    """Labels and then as many values, over any number of lines."""
    labels: list[str] = []
    values: list[str] = []
    loose: list[Fact] = []
    stop = start
    for at in _filled(lines, start):
        words = _WORD.findall(lines[at])
        heads = 0
        while not values and heads < len(words) and _is_label(words[heads]):
            heads += 1
        rest = words[heads:]
        if not all(_VALUE.fullmatch(word) or _BONUS.fullmatch(word) for word in rest):
            break
        if set(labels) & set(words[:heads]):
            break
        labels += words[:heads]
        values += filter(_VALUE.fullmatch, rest)
        if not _is_bonus_row(lines[at]):
            loose += [Fact(LOOSE_BONUS, "", word) for word in rest if _BONUS.fullmatch(word)]
        stop = at + 1
        if len(values) >= len(labels):
            break
    if sum(bool(characteristic_of(label)) for label in labels) < FEWEST:
        return None
    if len(values) != len(labels):
        numbers = short(" ".join(values)) or "none"
        raise Refused(
            f"“{short(' '.join(labels))}” has {len(labels)} headings but {len(values)} numbers: {numbers}. "
            "Give one for each heading, with a dash for none."
        )
    facts = [Fact(key_of(label, NPC), label, value) for label, value in zip(labels, values, strict=True)]
    return StatLine(start, stop, facts + loose)


def _is_label(word: str) -> bool:
    return not re.search(r"\d", word) and bool(key_of(word, NPC_NUMBERS))


def _with_bonuses(facts: list[Fact], header: str, row: str) -> list[Fact]:
    """Each bracketed number goes to the heading in its column, if the paste has kept its columns."""
    headings = list(_WORD.finditer(header))
    for bonus in _BONUS.finditer(row):
        if "\t" in header:
            column = row.count("\t", 0, bonus.start())
            over = header.split("\t")[column : column + 1] if column else []
        else:
            near = (each for each in headings if each.start() < bonus.end() and bonus.start() < each.end())
            over = [each[0] for each in near] if "  " in row else []
        key = characteristic_of(over[0]) if len(over) == 1 else None
        if key and any(fact.key == key and "(" not in fact.text for fact in facts):
            facts = [fact._replace(text=fact.text + bonus[0]) if fact.key == key else fact for fact in facts]
        else:
            facts.append(Fact(LOOSE_BONUS, "", bonus[0]))
    return facts


def _in_pairs(lines: list[str], start: int) -> StatLine | None:
    name, facts, stop = "", list[Fact](), start
    seen: set[str | None] = set()
    for at in _filled(lines, start):
        line = lines[at]
        if at == start and (first := re.search(r"\b(?:WS|weapon skill)[\s:=]{0,3}[\d-]", line, re.I)):
            before = line[: first.start()]
            if any(map(str.isalpha, before)) and not any(fact.key != "name" for fact in facts_in(before)):
                name, line = before.strip(" \t:,;-(•"), line[first.start() :]
                line = line.removesuffix(")") if before.endswith("(") else line
        if facts and not facts[-1].text and _VALUE.fullmatch(line.replace(" ", "").strip()):
            facts[-1] = facts[-1]._replace(text=line.strip())
        else:
            more = facts_in(line)
            keys = {fact.key for fact in more} & set(CHARACTERISTICS)
            if not keys or keys & seen:
                break
            facts += more
            seen |= keys
        stop = at + 1
    return StatLine(start, stop, facts, name) if len(seen) >= FEWEST else None


def _bare(lines: list[str], at: int, reading: str) -> StatLine | None:
    """Nine numbers in the usual order, perhaps after a name, and perhaps before their Wounds."""
    wounds = _THEN_WOUNDS.search(lines[at])
    words = list(_WORD.finditer(lines[at][: wounds.start() if wounds else None]))
    count = 0
    while count < len(words) and _VALUE.fullmatch(words[-1 - count][0]):
        count += 1
    if 9 < count < len(words) and words[-count][0] == "-":  # the dash after a name
        count -= 1
    if count not in {9, 10}:
        return None
    if wounds:
        reading = "influence"  # all that a tenth number can then be
    if count == 10 and reading not in TENTH:
        raise Ambiguous(
            f"“{short(lines[at].strip())}” has ten numbers and no headings. What is the tenth?", TENTH
        )
    values = words[-count:]
    keys = (*CHARACTERISTICS, reading)
    facts = [Fact(key, key.upper(), value[0]) for key, value in zip(keys, values, strict=False)]
    facts += [Fact("wounds", "Wounds", wounds[1])] if wounds else []
    name = lines[at][: values[0].start()].strip(" \t:,;-•")
    name = "" if name.lower() in {"stats", "characteristics"} else name
    return StatLine(at, at + 1, facts, name, (USUAL_ORDER,))
