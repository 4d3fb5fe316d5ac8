"""Stat blocks, pasted from a book, a PDF, a forum or a spreadsheet."""

import re
from itertools import islice

from campaign.imports.readers.drafting import Fact
from campaign.imports.readers.files import MOST_ROWS, check_rows
from campaign.imports.readers.gear_lines import DICE, read_weapon_line, weapon_entries
from campaign.imports.readers.npc_facts import KIND_IN_NAME, read_npc
from campaign.imports.readers.parsed import FileKind, ParsedFile, ParsedItem
from campaign.imports.readers.spellings import TEXTS, short
from campaign.imports.readers.stat_blocks.labels import facts_in, gather
from campaign.imports.readers.stat_blocks.markup import BULLET, plain_lines
from campaign.imports.readers.stat_blocks.stat_lines import StatLine, stat_lines
from rules.d100.character.profile import LONGEST_NAME
from rules.record import Refused

LONGEST_LINE = 10_000
MOST_LINES = 100_000
MOST_CHARACTERS = 3_000_000
_NOT_A_NAME = {"characteristics", "stats", "statistics", "profile", "main profile"}


def read(text: str, reading: str = "") -> ParsedFile:
    if len(text) > MOST_CHARACTERS:
        raise Refused(f"That is over the limit of {MOST_CHARACTERS:,} characters. Paste it in smaller parts.")
    if text.count("\n") > MOST_LINES or len(lines := plain_lines(text)) > MOST_LINES:
        raise Refused(f"That is over the limit of {MOST_LINES:,} lines. Paste it in smaller parts.")
    if any(len(line) > LONGEST_LINE for line in lines):
        raise Refused(f"A line is over the limit of {LONGEST_LINE:,} characters. Break it into several.")
    found = list(islice(stat_lines(lines, reading), MOST_ROWS + 1))
    check_rows(len(found))
    if not found:
        return _weapons(lines)
    floors = [0, *(each.stop for each in found)]
    titles = [_title(lines, floor, each) for floor, each in zip(floors, found, strict=False)]
    starts = [each.start if title is None else title for title, each in zip(titles, found, strict=True)]
    starts[0] = 0
    blocks = zip(starts, titles, found, [*starts[1:], len(lines)], strict=True)
    return ParsedFile(FileKind.CHARACTERS, "Stat blocks", tuple(_block(lines, *block) for block in blocks))


def _title(lines: list[str], floor: int, stats: StatLine) -> int | None:
    """The line that names the block: the nearest above its numbers that looks like a name."""
    if stats.name:
        return None
    nearest = None
    for at in range(stats.start - 1, floor - 1, -1):
        line, facts = lines[at].strip(), facts_in(lines[at])
        if any(fact.key == "name" for fact in facts) or (not facts and KIND_IN_NAME.search(line)):
            return at
        if facts and floor and facts[0].key not in {"kind", *TEXTS}:
            break
        wrapped = at > floor and lines[at - 1].endswith(",")
        if nearest is None and not facts and not wrapped and _could_be_a_name(line):
            nearest = at
    return nearest


def _could_be_a_name(line: str) -> bool:
    line = line.removesuffix(":")
    if len(line) > LONGEST_NAME or line.lower() in _NOT_A_NAME or DICE.search(line):
        return False
    in_lower_case = sum(word[0].islower() for word in line.split())
    ends = line.endswith((".", ",", ";"))
    prose = in_lower_case > (1 if ends else 3) or (ends and line[0].islower())
    return any(map(str.isalpha, line)) and not prose and not line.startswith(BULLET)


def _block(lines: list[str], start: int, title: int | None, stats: StatLine, stop: int) -> ParsedItem:
    name = stats.name
    above = lines[start : stats.start]
    if title is not None and not facts_in(lines[title]):
        name, above[title - start] = lines[title].strip().removesuffix(":"), ""
    facts = [*gather(above), *stats.facts, *gather(lines[stats.stop : stop])]
    if not name and (named := next((fact for fact in facts if fact.key == "name"), None)):
        name = named.text
        facts.remove(named)
    parsed = read_npc(
        re.sub(r"^Name: | Profile$", "", name), [fact for fact in facts if not _is_heading(fact)]
    )
    return parsed.but(warnings=stats.warnings + parsed.warnings)


def _is_heading(fact: Fact) -> bool:
    return fact.key is None and fact.text.lower().rstrip(":") in _NOT_A_NAME


def _weapons(lines: list[str]) -> ParsedFile:
    """A paste with nobody in it may be a list of weapons."""
    parsed_items, unread = list[ParsedItem](), list[str]()
    for fact in gather(lines):
        for entry in weapon_entries(fact.text) if fact.key == "weapons" else [str(fact)]:
            if fact.key == "weapons" and (parsed := read_weapon_line(entry)):
                parsed_items.append(parsed)
                check_rows(len(parsed_items))
            else:
                unread.append(entry)
    if not parsed_items:
        raise Refused(
            "No stat block was found. One needs its characteristics, "
            "such as “WS BS S T Ag Int Per WP Fel” with their numbers below, or “WS 35, BS 38, …”."
        )
    warnings = tuple(f"“{short(line)}” is not a weapon, and was left out." for line in unread)
    return ParsedFile(FileKind.GEAR, "A list of weapons", tuple(parsed_items), warnings)
