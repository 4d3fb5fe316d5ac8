"""Labelled lines, such as "Wounds: 11" and "WS 28, BS 31", joined up again where a page wrapped them."""

import re

from campaign.imports.readers.drafting import Fact
from campaign.imports.readers.gear_lines import DICE
from campaign.imports.readers.spellings import NPC, NPC_NUMBERS, TEXTS, key_of
from campaign.imports.readers.stat_blocks.markup import BULLET

WRAPS_FROM = 40  # a shorter line ended because its writer ended it
_LISTS = {"skills", "talents", "traits", "weapons", "gear", "armour"}
_NUMBERS = set(NPC_NUMBERS.values())
_TOKEN = re.compile(r"[^\W\d_]+|[()\[\]]")
_COLON = re.compile(r" ?[:=] ?")
_NUMBER_NEXT = re.compile(r"[ .,]{0,2}(?:\(\d{1,2}\) ?)?(?:\d|-{1,3}(?![^\s,;]))")
_OTHER_LABEL = re.compile(r"[^\W\d][\w '’†*-]{0,40}:")
_ASIDE = re.compile(r"\b(?:Total TB|Threat(?: Rating| Level)?|Half|Full|Charge|Run):", re.I)


def facts_in(line: str) -> list[Fact]:
    """Nothing, unless the line begins with a label that we know."""
    first, tab, rest = line.strip().partition("\t")
    if tab and key_of(first, NPC) and ":" not in first:
        line = f"{first}: {rest}"
    line = " ".join(line.split()).removeprefix(BULLET)
    if (alone := key_of(line, NPC)) in {*_LISTS, *_NUMBERS, "gm_notes"} and line.replace(" ", "").isalpha():
        return [Fact(alone, line, "")]
    labels = _labels(line)
    ends = [start for _, start, _, _ in labels[1:]] + [len(line)]
    facts = []
    for (key, start, stop, value), end in zip(labels, ends, strict=False):
        text = line[value:end]
        aside = _ASIDE.search(text) if key != "movement" else None
        text, remark = (text[: aside.start()], text[aside.start() :]) if aside else (text, "")
        text = text.strip(" .,;/") if key in _NUMBERS else text.strip()
        facts.append(Fact(key, line[start:stop], text.rstrip(",;") if end < len(line) else text))
        facts += [Fact(None, "", remark.strip())] * bool(remark)
    return facts


def _labels(line: str) -> list[tuple[str, int, int, int]]:
    """Each label's key, start and end, and the start of its value."""
    tokens = list(_TOKEN.finditer(line))
    found: list[tuple[str, int, int, int]] = []
    depth = 0
    for at, token in enumerate(tokens):
        if token[0] in "()[]":
            depth = max(0, depth + (1 if token[0] in "([" else -1))
        elif not depth and (not found or token.start() >= found[-1][3]):
            after = found[-1][0] if found else None
            labels = (_label(line, token.start(), last.end(), after) for last in tokens[at : at + 3][::-1])
            if label := next(filter(None, labels), None):
                found.append(label)
        if not found or found[0][1]:
            return []
    return found


def _label(line: str, start: int, stop: int, after: str | None) -> tuple[str, int, int, int] | None:
    words = line[start:stop]
    key = None if re.search(r"[\d,;:()\[\]]", words) else key_of(words, NPC)
    # What follows a note is part of it: as a label of its own it would reach the player's sheet.
    if key is None or after == "gm_notes" or (after == "notes" and key in TEXTS):
        return None
    if colon := _COLON.match(line, stop):
        # Within a list, "Body: 3" or "Type: Las" is part of the list.
        ends_a_list = key in {*_LISTS, "wounds", "movement", "gm_notes"} and words.lower() != "weapon"
        opens = after not in _LISTS or ends_a_list
        return (key, start, stop, colon.end()) if opens else None
    among_numbers = after is None or after in _NUMBERS or after == "movement"
    if among_numbers and key in {*_NUMBERS, "movement", "armour", "size"} and _NUMBER_NEXT.match(line, stop):
        return key, start, stop, stop
    return None


def gather(lines: list[str]) -> list[Fact]:
    """Every line ends up in a fact. One that we cannot place has no key."""
    gathered: list[tuple[Fact, list[str]]] = []
    before, depth, listing = "", 0, False
    for written in lines:
        line = " ".join(written.split())
        if not line:
            before, depth = "", 0
            listing = listing and not any(gathered[-1][1])
            continue
        facts = facts_in(written)
        key, parts = (gathered[-1][0].key, gathered[-1][1]) if gathered else (None, [])
        unfinished = key in _LISTS and (depth > 0 or before.endswith(","))
        if not facts and _heads_a_secret(line):
            facts = [Fact("gm_notes", "", line)]
        if facts and (not unfinished or _OTHER_LABEL.match(line) or facts[0].key == "gm_notes"):
            gathered += [(fact, [fact.text]) for fact in facts]
            depth, listing = 0, not facts[-1].text
        elif before and _carries_on(key, before, line, depth):
            if re.search(r"[a-z]-$", parts[-1][-2:]):
                parts[-1] = parts[-1][:-1] if line[0].islower() else parts[-1]
                parts.append(line)
            else:
                parts.append(f" {line}")
        elif listing and (key == "weapons" or not _OTHER_LABEL.match(line.removeprefix(BULLET))):
            parts.append("\n" + line.removeprefix(BULLET))
            listing = key in _LISTS
        else:
            armed = DICE.search(line) and re.search(r"\bpen\b", line, re.I)
            gathered.append((Fact("weapons" if armed else None, "", ""), [line.removeprefix(BULLET)]))
            depth, listing = 0, False
        before, depth = line, max(0, depth + line.count("(") - line.count(")"))
    return [fact._replace(text="".join(parts).strip()) for fact, parts in gathered]


def _heads_a_secret(line: str) -> bool:
    """Such as "Background (GM only): a spy"."""
    label, colon, _ = line.partition(":")
    return bool(colon) and key_of(label, NPC) == "gm_notes"


def _carries_on(key: str | None, before: str, line: str, depth: int) -> bool:
    if line.startswith(BULLET) or key in _NUMBERS or before.endswith(":"):
        return False
    if depth > 0 or before.endswith((",", ";")) or (key == "weapons" and line.lower().startswith("special:")):
        return True
    if _OTHER_LABEL.match(line) or before.endswith(".") or key not in {*_LISTS, *TEXTS, None}:
        return False
    if DICE.search(line) and key is not None and (key != "weapons" or DICE.search(before)):
        return key == "weapons" and not before.endswith(")") and ")," in before
    return line[0].islower() or line[0] in "(+" or before.endswith("-") or len(before) >= WRAPS_FROM
