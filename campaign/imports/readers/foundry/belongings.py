"""An actor's items, sorted into the parts of a sheet."""

from collections import Counter, defaultdict
from typing import Any

from campaign.imports.readers.foundry.documents import Document, System, dig, table, words
from campaign.imports.readers.foundry.fields import Fields, spaced
from campaign.imports.readers.foundry.items import KINDS, read_item, read_power, read_weapon
from rules.d100.character.profile import LONGEST_NAME

LISTED_UNDER = {
    "talent": "talents",
    "aptitude": "aptitudes",
    "criticalinjury": "injuries",
    **dict.fromkeys(("trait", "specialability", "mutation", "malignancy", "mentaldisorder"), "traits"),
}


def read_belongings(actor: Fields, system: System) -> dict[str, Any]:
    """A profile's fields. What there is to say about an item is added to the actor's, under its name."""
    sheet: dict[str, Any] = defaultdict(list)
    namesakes: Counter[str] = Counter()
    for document, inside in _with_contents(actor):
        fields = Fields(document)
        if document.kind == "weapon":
            weapon = read_weapon(fields, inside)
            # A sheet finds a weapon by its name.
            namesakes[weapon.name] += 1
            if (number := namesakes[weapon.name]) > 1:
                weapon = weapon.but(name=f"{weapon.name[: LONGEST_NAME - 7]} ({number})")
            sheet["weapons"].append(weapon)
        else:
            _sort(fields, system, sheet)
            fields.notes += [f"Holds: {each.name}" for each in inside]
        if notes := fields.all_notes():
            actor.notes.append(f"{fields.name}: {'; '.join(notes)}")
        actor.warnings += [f"{fields.name}: {warning}" for warning in fields.warnings]
    return sheet


def _with_contents(actor: Fields) -> list[tuple[Document, list[Document]]]:
    """Newer files keep a weapon's qualities beside it, each naming what it is inside."""
    documents = []
    for each in actor.document.contents:
        if isinstance(each, dict):
            documents.append(Document(each))
        else:
            actor.unusable("an item", each)
    weapons = {words(each.raw.get("_id")) for each in documents if each.kind == "weapon"} - {""}
    inside: dict[str, list[Document]] = defaultdict(list)
    carried = []
    for each in documents:
        container = words(dig(each.raw, "flags.dark-heresy-2nd.containerId"))
        if container in weapons and each.kind == "attackspecial":
            inside[container].append(each)
        else:
            carried.append(each)
    return [
        (
            each,
            inside.pop(words(each.raw.get("_id")), []) or [Document(table(old)) for old in each.contents],
        )
        for each in carried
    ]


def _sort(fields: Fields, system: System, sheet: dict[str, Any]) -> None:
    kind = fields.document.kind
    if kind in KINDS:
        sheet["gear"].append(read_item(fields, in_use=_in_use(fields, system)))
    elif kind == "psychicpower":
        sheet["powers"].append(read_power(fields))
    elif kind in LISTED_UNDER:
        level = fields.number("level")
        name = fields.name
        if level and str(level) not in name:
            name = f"{name.removesuffix('(X)').rstrip()[: LONGEST_NAME - 13]} ({level})"
        sheet[LISTED_UNDER[kind]].append(name)
    else:
        written = spaced(words(fields.document.raw.get("type"))) or "not given"
        fields.doubt(f"A sheet has no place for its kind ({written}), so it is a note.", f"Kind: {written}")


def _in_use(fields: Fields, system: System) -> bool:
    kind = fields.document.kind
    if system is System.POINTS:
        return kind != "cybernetic" or fields.flag("installed")
    equipped = fields.flag("equipped")
    if kind == "forcefield":
        return equipped and fields.flag("activated") and not fields.flag("overloaded")
    return equipped or kind not in {"armour", "cybernetic"}
