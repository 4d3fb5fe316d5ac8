"""Rows as weapons and other kit, or as miniatures gathered into their units."""

import re

from campaign.imports.readers.drafting import Draft, Fact
from campaign.imports.readers.gear_lines import put_weight, read_armour, read_weapon
from campaign.imports.readers.parsed import ParsedItem, RosterModels, RosterUnit, RosterWeapon
from campaign.imports.readers.spellings import LOCATIONS, says_nothing, tidy, whole_number
from campaign.imports.readers.spreadsheets.tables import Row
from rules.allocation.forces import MOST_MODELS
from rules.d100.character.gear import Item, ItemKind
from rules.d100.character.profile import LONGEST_NAME, plain


def read_gear(row: Row) -> ParsedItem:
    facts = [fact for fact in row.facts if not says_nothing(tidy(fact.text))]
    if any(fact.key in {"damage", "rof", "pen", "range"} for fact in facts):
        return read_weapon(row.name, row.facts)
    draft = Draft(Item, row.name)
    covers = next((tidy(fact.text) for fact in facts if fact.key == "covers"), "")
    points: dict[str, int | None] = {}
    for fact in facts:
        if fact.key == "weight":
            put_weight(draft, fact)
        elif fact.key == "count":
            draft.put_number("count", fact)
        elif fact.key in LOCATIONS and draft.fits("armour", {fact.key: whole_number(tidy(fact.text))}):
            points[fact.key] = whole_number(tidy(fact.text))
        elif fact.key == "armour":
            covering = read_armour(f"{covers} {tidy(fact.text)}".strip())
            if covering.sure and draft.fits("armour", covering.points):
                points |= covering.points
            else:
                draft.unread(fact._replace(text=f"{fact.text} {covers}".strip()), "is not armour like Body 3")
        elif fact.key in LOCATIONS:
            draft.unread(fact, "is not a number of armour points")
        elif fact.key != "covers" or "armour" not in row.header.keys:
            draft.notes.append(str(fact))
    if any(points.values()):
        draft.values |= {"kind": ItemKind.ARMOUR, "armour": points}
    elif "damage" in row.header.keys:
        draft.warnings.append("It has no damage, so it is kit rather than a weapon.")
    return ParsedItem(item=draft.made(), notes=tuple(draft.notes), warnings=tuple(draft.warnings))


_STAT, _SAVE = range(1, 11), range(2, 7)
_RANGES = {
    "count": range(1, MOST_MODELS + 1),
    "bs": range(11),
    "t": _STAT,
    "w": _STAT,
    "leadership": _STAT,
    "save": _SAVE,
    "invulnerable": _SAVE,
    "weapon_s": _STAT,
    "ap": range(1, 7),
    "shots": range(1, 100),
}
_NEEDED = {"bs": "BS", "t": "T", "w": "W", "leadership": "Ld"}
_TICKS = {"yes": True, "y": True, "true": True, "1": True, "x": True}
_TICKS |= {"no": False, "n": False, "false": False, "0": False}


def read_units(rows: list[Row]) -> list[ParsedItem]:
    """A row with an empty Unit cell is in the unit above. With no such column, each row is a unit."""
    units: list[tuple[str, list[Row]]] = []
    by_name: dict[str, list[Row]] = {}
    for row in rows:
        name = next((tidy(fact.text) for fact in row.facts if fact.key == "unit"), "")
        if name.casefold() in by_name:
            by_name[name.casefold()].append(row)
        elif not name and units and "unit" in row.header.keys:
            units[-1][1].append(row)
        else:
            units.append((name or row.name, [row]))
            if name:
                by_name[name.casefold()] = units[-1][1]
    return [_unit(name, members) for name, members in units]


def _unit(name: str, rows: list[Row]) -> ParsedItem:
    models, notes, warnings = list[RosterModels](), list[str](), list[str]()
    weapons: dict[str, RosterWeapon] = {}
    for row in rows:
        draft = Draft(RosterModels, row.name or name)
        weapon = _read(draft, row)
        if weapon and weapons.setdefault(weapon.name.casefold(), weapon) != weapon and weapon.s:
            draft.warnings.append(f"Its {weapon.name} differs from the one above, which is used.")
        models.append(draft.made())
        notes += [f"{draft.name}: {note}" for note in draft.notes]
        warnings += [f"{draft.name}: {warning}" for warning in (*row.warnings, *draft.warnings)]
    warnings += [f"No Strength was read for the {each.name}." for each in weapons.values() if not each.s]
    unit = RosterUnit(name[:LONGEST_NAME] or "Unnamed", tuple(models), tuple(weapons.values()))
    return ParsedItem(unit=unit, notes=tuple(notes), warnings=tuple(warnings))


def _read(draft: Draft[RosterModels], row: Row) -> RosterWeapon | None:
    keys, numbers, rules = row.header.keys, dict[str, int](), ""
    # An S after the Weapon column is the weapon's. One before it is the model's, which no rule needs.
    of_weapon = set(row.header.labels[keys.index("weapon") :] if "weapon" in keys else ())
    last_s = [fact for fact in row.facts if fact.key == "s" and fact.label in of_weapon][-1:]
    for fact in row.facts:
        key, text = "weapon_s" if any(fact is each for each in last_s) else fact.key, tidy(fact.text)
        if key == "unit" or says_nothing(text):
            continue
        if key == "save" and "/" in text:
            armour, _, ward = text.partition("/")
            _number(draft, numbers, "save", fact, armour.strip())
            _number(draft, numbers, "invulnerable", fact, ward.strip())
        elif key in _RANGES:
            _number(draft, numbers, "invulnerable" if text.endswith("++") else key, fact, text)
        elif key == "weapon":
            draft.put("weapon", text[:LONGEST_NAME], fact)
        elif key == "character" and text.lower() in _TICKS:
            draft.put("character", _TICKS[text.lower()], fact)
        else:
            rules += plain(text) if key == "type" else ""
            draft.notes.append(str(fact))
    strength, ap, shots = (numbers.pop(key, None) for key in ("weapon_s", "ap", "shots"))
    draft.values |= numbers | {word: True for word in ("character", "vehicle") if word in rules}
    if missing := [label for key, label in _NEEDED.items() if key not in numbers]:
        draft.warnings.append(f"No number was read for {', '.join(missing)}.")
    if "weapon" not in draft.values:
        return None
    typed = re.search(r"(?:assault|heavy|pistol)([1-9]\d?)", rules)
    flags = ("rapidfire" in rules, "twinlinked" in rules, "getshot" in rules)
    return RosterWeapon(draft.values["weapon"], strength, ap, shots or int(typed[1] if typed else 1), *flags)


def _number(draft: Draft[RosterModels], numbers: dict[str, int], key: str, fact: Fact, text: str) -> None:
    if says_nothing(text):
        return
    number = whole_number(text.rstrip("+") if key in {"save", "invulnerable"} else text)
    allowed = _RANGES[key]
    if number is not None and number in allowed:
        numbers[key] = number
    else:
        draft.unread(fact, f"is not a number from {allowed[0]} to {allowed[-1]}")
