"""A row as a weapon, a piece of armour or other kit."""

from campaign.imports.readers.armour_lines import read_armour
from campaign.imports.readers.drafting import Draft
from campaign.imports.readers.parsed import Find
from campaign.imports.readers.spellings import LOCATIONS
from campaign.imports.readers.spreadsheets.tables import Row
from campaign.imports.readers.weapon_lines import put_weight, read_weapon
from campaign.imports.readers.wording import says_nothing, tidy, whole_number
from rules.d100.character.gear import Item, ItemKind


def read_gear(row: Row) -> Find:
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
    return Find(item=draft.made(), notes=tuple(draft.notes), warnings=tuple(draft.warnings))
