"""An NPC from its facts, whether they came from a stat block or from a row."""

import re
from collections import Counter
from collections.abc import Sequence

from campaign.imports.readers.drafting import Draft, Fact
from campaign.imports.readers.gear_lines import read_armour, read_weapon_line, weapon_entries
from campaign.imports.readers.parsed import ParsedItem
from campaign.imports.readers.skill_lists import (
    take_size,
    take_skills,
    take_total_bonus,
    take_traits,
    take_unnatural,
    totals_of,
)
from campaign.imports.readers.spellings import (
    CHARACTERISTICS,
    LOCATIONS,
    NPC_NUMBERS,
    TEXTS,
    entries,
    is_dash,
    says_nothing,
    short,
    tidy,
    whole_number,
)
from rules.d100.character.profile import Characteristic, Kind, Profile
from rules.record import to_data

LOOSE_BONUS = "loose bonus"
"""The key of a bracketed bonus whose column is not known."""

KIND_IN_NAME = re.compile(r"(?:[(\[]|[-,:] )(troop|elite|master|pc)s?[)\]]?$", re.I)
_NUMBERS = set(NPC_NUMBERS.values())
_KINDS = {word: each for each in Kind for word in (each.value, f"{each}s")} | {"player character": Kind.PC}
_LEFT_OF = re.compile(r"(\d{1,4}) ?(?:/|of) ?(\d{1,4})", re.ASCII)
_TOTAL = re.compile(r"\( ?(\d{1,2}) ?\)")


def read_npc(name: str, facts: Sequence[Fact]) -> ParsedItem:
    if kind := KIND_IN_NAME.search(name):
        name, facts = name[: kind.start()], [Fact("kind", "Kind", kind[1]), *facts]
    draft = Draft(Profile, name)
    # Numbers go first, because traits and weapons are read against them.
    totals = [total for fact in facts if fact.key in _NUMBERS for total in _take_number(draft, fact)]
    for fact in facts:
        if fact.key not in {*_NUMBERS, *TEXTS, LOOSE_BONUS}:
            _take(draft, fact)
    for key, total in totals:
        take_total_bonus(draft, key, total)
    _check_loose_bonuses(draft, [fact.text for fact in facts if fact.key == LOOSE_BONUS])
    _fill_gaps(draft)
    return ParsedItem(
        character=draft.made(),
        background=_text(facts, "background"),
        private_notes=_text(facts, "private_notes"),
        gm_notes=_text(facts, "gm_notes", "notes"),  # nothing says that a plain note is for the player
        unnatural_adds=draft.unnatural_adds,
        totals=dict.fromkeys(draft.totals, True),
        notes=tuple(draft.notes),
        warnings=tuple(draft.warnings),
    )


def _text(facts: Sequence[Fact], *keys: str) -> str:
    return "\n".join(fact.text for fact in facts if fact.key in keys and fact.text)


def _take_number(draft: Draft[Profile], fact: Fact) -> list[tuple[str, int]]:
    """Returns any total bonus that was written beside it."""
    key, text = fact.key or "", tidy(fact.text)
    total = _TOTAL.search(text) if key in CHARACTERISTICS else None
    if key in {"wounds", "fate"} and (pair := _LEFT_OF.fullmatch(text)) and int(pair[1]) <= int(pair[2]):
        _take_what_is_left(draft, fact, int(pair[1]), int(pair[2]))
    elif is_dash(text) or not says_nothing(text):
        draft.put_number(key, fact, text.replace(total[0], "", 1).strip() if total else text)
    return [(key, int(total[1]))] if total else []


def _take_what_is_left(draft: Draft[Profile], fact: Fact, left: int, most: int) -> None:
    """A sheet in play gives "Wounds 7/12" or "Fate 1 of 3"."""
    if fact.key == "fate":
        draft.put("fate", left, fact)
        draft.put("fate_threshold", most, fact)
        return
    draft.put("wounds", most, fact)
    if left < most:
        draft.put("damage", most - left, fact)
        draft.warnings.append(f"“{fact}” was read as {left} Wounds left, so {most - left} damage is taken.")


def _take(draft: Draft[Profile], fact: Fact) -> None:
    text = tidy(fact.text)
    if fact.key and says_nothing(text):
        return
    listed = "\n".join(map(tidy, fact.text.split("\n")))
    match fact.key:
        case "kind" if text.lower() in _KINDS:
            draft.put("kind", _KINDS[text.lower()], fact)
        case "size":
            take_size(draft, fact)
        case "skills":
            take_skills(draft, listed)
        case "talents" | "traits":
            take_traits(draft, fact.key, listed)
        case "unnatural":
            for entry in entries(listed):
                if not take_unnatural(draft, fact, entry):
                    draft.unread(fact._replace(text=entry), "is not like Toughness (2)")
        case str(key) if key.startswith("unnatural_"):
            number = whole_number(text)
            rating = text if number is None else number
            if not take_unnatural(draft, fact, f"{key.removeprefix('unnatural_')} {rating}"):
                draft.unread(fact, "is not a whole number")
        case "armour":
            _take_armour(draft, fact, text)
        case str(place) if place in LOCATIONS:
            _cover(draft, fact, {place: whole_number(text)})
        case "weapons":
            for entry in weapon_entries(listed):
                _take_weapon(draft, entry)
        case "gear":
            for entry in entries(listed):
                _take_gear(draft, entry)
        case _:
            draft.notes.append(str(fact))


def _take_armour(draft: Draft[Profile], fact: Fact, text: str) -> None:
    covering = read_armour(text)
    _cover(draft, fact, dict(covering.points))
    if not covering.sure:
        draft.doubt(fact, f"Check the armour: “{short(text)}” does not give one number for each location.")
        return
    for piece in covering.pieces:
        _take_gear(draft, piece)


def _cover(draft: Draft[Profile], fact: Fact, points: dict[str, int | None]) -> None:
    if draft.fits("armour", points):
        draft.values.setdefault("armour", {}).update(points)
    else:
        draft.unread(fact, "is not a number of armour points")


def _take_gear(draft: Draft[Profile], entry: str) -> None:
    counted = re.fullmatch(r"(?P<count>\d{1,3}) ?[x×] (?P<name>.+)", entry) or re.fullmatch(
        r"(?P<name>.+) (?:\(?[x×] ?|\((?=\d+\)))(?P<count>\d{1,4})\)?", entry
    )
    item = {"name": counted["name"], "count": int(counted["count"])} if counted else {"name": entry}
    draft.add("gear", item, Fact("gear", "Gear", entry))


def _take_weapon(draft: Draft[Profile], entry: str) -> None:
    found = read_weapon_line(entry)
    if found is None or found.weapon is None:
        draft.unread(Fact("weapons", "Weapon", entry), "gives no damage")
        return
    weapon = found.weapon
    draft.values.setdefault("weapons", []).append(to_data(weapon))
    draft.notes += [f"{weapon.name}: {note}" for note in found.notes]
    draft.warnings += [f"{weapon.name}: {warning}" for warning in found.warnings]
    if not re.search(r"\+ ?SB", entry, re.IGNORECASE):
        draft.totals.append(weapon.name)


def _check_loose_bonuses(draft: Draft[Profile], written: list[str]) -> None:
    """A PDF loses their columns. They need none if the traits account for them."""
    raised = {*draft.values.get("unnatural", ()), *(["t"] if draft.values.get("daemonic") else [])}
    explained = Counter(f"({total})" for key in raised for total in totals_of(draft, key))
    if Counter(written) - explained:
        fact = Fact(None, "Unnatural bonuses", " ".join(written))
        draft.unread(fact, "does not show which characteristics they belong to")


def _fill_gaps(draft: Draft[Profile]) -> None:
    values, usual = draft.values, Profile()
    if missing := [each.short for each in Characteristic if each not in values]:
        draft.warnings.append(f"No number was read for {', '.join(missing)}: {usual.ws} stands in for now.")
    if "wounds" not in values:
        draft.warnings.append(f"No number was read for Wounds: {usual.wounds} stands in for now.")
    if "kind" not in values:
        values["kind"] = Kind.TROOP
        draft.warnings.append("It is not marked Troop, Elite or Master, so it is a Troop for now.")
    values.setdefault("fate_threshold", values.get("fate", 0))
    values.setdefault("fate", values["fate_threshold"])
