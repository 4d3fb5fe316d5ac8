"""Weapons, armour, gear and psychic powers. The two systems name their fields apart."""

import re
from contextlib import suppress

from campaign.imports.readers.foundry.documents import Document, dig, table, words
from campaign.imports.readers.foundry.fields import Fields, shown, spaced
from campaign.imports.readers.parsed import ParsedItem
from campaign.imports.readers.spellings import characteristic_of, entries, tidy
from rules.d100.character.amounts import read_amount
from rules.d100.character.gear import Item, ItemKind, Power
from rules.d100.character.weapon import Weapon, WeaponClass
from rules.d100.effects.in_play import left_to_the_gm
from rules.record import Refused

# The rules add it to every blow and throw.
STRENGTH_BONUS = re.compile(r"\+ ?SB\b", re.IGNORECASE)
LOOSE = re.compile(r" ?([+-]) ?")


def read_weapon(fields: Fields, fitted: list[Document]) -> Weapon:
    category = fields.text("class").lower()
    if category not in set(WeaponClass):
        fields.doubt(
            f"Its class ({category[:40] or 'not given'}) is read as basic. Check it.",
            f"Class: {category or 'none'}",
        )
        category = WeaponClass.BASIC
    damage = fields.text("damage")
    if category in {WeaponClass.MELEE, WeaponClass.THROWN}:
        damage = STRENGTH_BONUS.sub("", damage)
    clip = fields.number("clip.max") or None
    loaded = fields.number("clip.value")
    fields.skip("equipped")
    if not fields.text("damageType"):
        fields.warnings.append("The file gives no damage type, so it is impact. Check it.")
    melee = category == WeaponClass.MELEE
    if melee:
        fields.skip("rateOfFire")
    values: dict[str, object] = {
        "class": category,
        "range": amount(fields, "range", needed=not melee),
        "rof": None if melee else _rate(fields),
        "type": fields.text("damageType").lower() or None,
        "pen": amount(fields, "penetration", needed=True),
        "clip": clip,
        "ammo": clip and (clip if loaded is None else loaded),
        "qualities": [*qualities(fields, "special"), *_fitted_qualities(fields, fitted)],
        "weight": fields.amount("weight"),
    }
    return harmful(fields, damage, values)


def amount(fields: Fields, path: str, *, needed: bool = False) -> int | str | None:
    """A number, or a formula such as PR."""
    written = dig(fields.payload, path)
    if isinstance(written, str):
        with suppress(Refused):
            read_amount(written)
            return fields.text(path)
    return fields.number(path, needed=needed)


def harmful(fields: Fields, damage: str, values: dict[str, object]) -> Weapon:
    """Damage that is missing or unreadable is 0, and not the usual die."""
    formula = LOOSE.sub(r"\1", tidy(damage)).replace("D", "d")
    if not formula:
        fields.warnings.append("The file gives no damage, so it is 0. Check it.")
    weapon = fields.draft(Weapon, {**values, "damage": formula or "0"}).made()
    if unknown := left_to_the_gm(weapon):
        fields.notes.append(f"Left to the GM: {', '.join(unknown)}")
    return weapon if weapon.damage == formula else weapon.but(damage="0")


def qualities(fields: Fields, path: str) -> list[str]:
    """One system writes them as text, and the other as a table of ratings."""
    if ratings := table(dig(fields.payload, path)):
        fields.skip(path)
        return [
            _rated(spaced(name).title(), rating)
            for name, rating in ratings.items()
            if rating not in (None, "") and rating is not False
        ]
    return entries(fields.text(path))


def _rated(name: str, rating: object) -> str:
    return name if rating is True else f"{name} ({shown(rating)})"


def _fitted_qualities(fields: Fields, fitted: list[Document]) -> list[str]:
    found = []
    for each in fitted:
        if each.kind != "attackspecial":
            fields.notes.append(f"Fitted: {each.name}")
        elif each.payload.get("enabled") is not False:
            level = each.payload.get("level")
            rated = level is not None and each.payload.get("hasLevel", level)
            found.append(_rated(each.name, level if rated else True))
    return found


def _rate(fields: Fields) -> str | None:
    single = fields.text("rateOfFire.single").upper() == "S" or fields.number("rateOfFire.single")
    semi, full = fields.number("rateOfFire.burst"), fields.number("rateOfFire.full")
    if not (single or semi or full):
        fields.warnings.append("The file gives no rate of fire, so it fires single shots. Check it.")
        return None
    return f"{'S' if single else '-'}/{semi or '-'}/{full or '-'}"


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


def read_loose_item(document: Document) -> ParsedItem:
    """An item that nobody carries."""
    fields = Fields(document)
    if document.kind == "weapon":
        parsed = ParsedItem(weapon=read_weapon(fields, [Document(table(each)) for each in document.contents]))
    else:
        if document.kind not in KINDS:
            kind = spaced(words(document.raw.get("type")))
            fields.doubt(f"This {kind} is not equipment. It comes in as plain gear.", f"Kind: {kind}")
        fields.skip("equipped", "installed", "activated")
        item = read_item(fields, in_use=True)
        parsed = ParsedItem(item=item.but(count=item.count or 1))
    return parsed.but(notes=tuple(fields.all_notes()), warnings=tuple(fields.warnings))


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
        if max(each) == min(each):
            points[part] = each[0]
        else:
            limb = part.removesuffix("s")
            points[f"left_{limb}"], points[f"right_{limb}"] = each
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
            "pen": amount(fields, pen),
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
