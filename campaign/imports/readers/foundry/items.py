"""Armour, gear and psychic powers. The two systems name their fields apart, so neither need be known."""

from campaign.imports.readers.foundry.documents import Document, table, words
from campaign.imports.readers.foundry.fields import Fields, spaced
from campaign.imports.readers.foundry.weapons import harmful, qualities, read_weapon
from campaign.imports.readers.parsed import Find
from campaign.imports.readers.spellings import characteristic_of
from rules.d100.character.gear import Item, ItemKind
from rules.d100.character.powers import Power

KINDS = {
    "armour": ItemKind.ARMOUR,
    "cybernetic": ItemKind.CYBERNETIC,
    "ammunition": ItemKind.AMMUNITION,
    "forcefield": ItemKind.FORCE_FIELD,
    **dict.fromkeys(("gear", "tool", "drug", "consumable", "backpack"), ItemKind.GEAR),
    **dict.fromkeys(("weaponmodification", "armourmodification"), ItemKind.GEAR),
}
PARTS = {
    "head": ("head",),
    "body": ("body",),
    "arms": ("leftArm", "rightArm"),
    "legs": ("leftLeg", "rightLeg"),
}


def read_loose_item(document: Document) -> Find:
    """An item that nobody carries."""
    fields = Fields(document)
    if document.kind == "weapon":
        find = Find(weapon=read_weapon(fields, [Document(table(each)) for each in document.contents]))
    else:
        if document.kind not in KINDS:
            kind = spaced(words(document.raw.get("type")))
            fields.doubt(f"This {kind} is not equipment. It comes in as plain gear.", f"Kind: {kind}")
        fields.skip("equipped", "installed", "activated")
        item = read_item(fields, in_use=True)
        find = Find(item=item.but(count=item.count or 1))
    return find.but(notes=tuple(fields.all_notes()), warnings=tuple(fields.warnings))


def read_item(fields: Fields, *, in_use: bool) -> Item:
    kind = KINDS.get(fields.document.kind, ItemKind.GEAR)
    values: dict[str, object] = {
        "kind": kind,
        "count": fields.number("quantity"),
        "weight": fields.amount("weight"),
        "in_use": in_use,
    }
    if kind is ItemKind.ARMOUR:
        values |= {"armour": _armour(fields), "adds": fields.flag("isAdditive")}
    elif kind is ItemKind.CYBERNETIC and fields.flag("hasArmourPoints"):
        values |= {"armour": _armour(fields), "adds": True}
    elif kind is ItemKind.FORCE_FIELD:
        values["rating"] = fields.number("protectionRating", needed=True)
    elif kind is ItemKind.AMMUNITION:
        values["qualities"] = [*qualities(fields, "effect.special"), *qualities(fields, "special")]
    return fields.draft(Item, values).made()


def _armour(fields: Fields) -> dict[str, int]:
    under = "armourPoints" if "armourPoints" in fields.payload else "part"
    if not table(fields.payload.get(under)):
        fields.warnings.append("The file gives no armour points. Fill them in.")
    points = {}
    for part, sides in PARTS.items():
        each = [fields.number(f"{under}.{side}") or 0 for side in sides]
        points[part] = min(each)
        if max(each) != min(each):
            fields.doubt(
                f"The armour on its {part} differs, and the lower is used for both. Check it.",
                f"Armour on the {part}: left {each[0]}, right {each[1]}",
            )
    return points


def read_power(fields: Fields) -> Power:
    if "focusPower" in fields.payload:
        test, difficulty = fields.text("focusPower.test"), fields.number("focusPower.difficulty")
    else:
        test = fields.text("target.skill" if fields.flag("target.useSkill") else "target.characteristic")
        difficulty = fields.number("target.bonus")
    paths = ("damage", "damageType", "penetration", "special")
    if isinstance(fields.payload.get("damage"), dict):
        paths = ("damage.formula", "damage.type", "damage.penetration", "damage.special")
    formula, kind, pen, special = paths
    weapon = None
    if damage := fields.text(formula):
        values: dict[str, object] = {
            "type": fields.text(kind).lower() or None,
            "pen": fields.number(pen),
            "qualities": qualities(fields, special),
        }
        weapon = harmful(fields, damage, values)
    return fields.draft(
        Power,
        {
            "test": characteristic_of(test) or spaced(test) or None,
            "difficulty": difficulty,
            "effect": fields.text("shortDescription") or fields.text("effect"),
            "weapon": weapon,
        },
    ).made()
