"""A weapon, or the harm that a psychic power does."""

import re

from campaign.imports.readers.foundry.documents import Document, dig, table
from campaign.imports.readers.foundry.fields import Fields, shown, spaced
from campaign.imports.readers.wording import entries, tidy
from rules.d100.character.weapon import Weapon, WeaponClass
from rules.d100.effects.qualities import left_to_the_gm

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
        "range": fields.number("range", needed=not melee),
        "rof": None if melee else _rate(fields),
        "type": fields.text("damageType").lower() or None,
        "pen": fields.number("penetration", needed=True),
        "clip": clip,
        "ammo": clip and (clip if loaded is None else loaded),
        "qualities": [*qualities(fields, "special"), *_fitted_qualities(fields, fitted)],
        "weight": fields.amount("weight"),
    }
    return harmful(fields, damage, values)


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
