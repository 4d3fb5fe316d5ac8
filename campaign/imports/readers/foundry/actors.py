"""An acolyte or an NPC."""

import re
from collections.abc import Iterator
from typing import Any

from campaign.imports.readers.foundry.belongings import read_belongings
from campaign.imports.readers.foundry.documents import Document, System, dig, table
from campaign.imports.readers.foundry.fields import Fields, spaced
from campaign.imports.readers.parsed import ParsedItem
from campaign.imports.readers.skill_lists import take_traits
from campaign.imports.readers.spellings import FOR_THE_GM, tidy
from rules.d100.character.profile import LONGEST_NAME, Characteristic, Kind, Profile
from rules.d100.character.skills import skill_name

KEYS = {
    Characteristic.WS: "weaponSkill",
    Characteristic.BS: "ballisticSkill",
    Characteristic.S: "strength",
    Characteristic.T: "toughness",
    Characteristic.AG: "agility",
    Characteristic.INT: "intelligence",
    Characteristic.PER: "perception",
    Characteristic.WP: "willpower",
    Characteristic.FEL: "fellowship",
}
POINTS_PER_STEP = 5
SECRET_BLOCK = re.compile(r"<section[^<>]{0,200}secret")
# From a skill's advance to its bonus. None is untrained.
TRAINING: dict[System, dict[int, int | None]] = {
    System.POINTS: {-20: None, 0: 0, 10: 10, 20: 20, 30: 30},
    System.STEPS: {0: None, 1: 0, 2: 10, 3: 20, 4: 30},
}


def read_actor(document: Document, system: System) -> ParsedItem:
    fields = Fields(document)
    fields.skip("initiative", "fatigue.max", "backpack")
    values: dict[str, Any] = {
        "kind": _kind(fields),
        **{name.value: _score(fields, key, system) for name, key in KEYS.items()},
        "influence": _score(fields, "influence", system, needed=False),
        "unnatural": {
            name: bonus
            for name, key in KEYS.items()
            if (bonus := fields.number(f"characteristics.{key}.unnatural"))
        },
        "skills": dict(_skills(fields, system)),
        **_health(fields, system),
        "fate": fields.number("fate.value"),
        "fate_threshold": fields.number("fate.max"),
        "psy_rating": fields.number("psy.rating"),
        **{name: fields.number(name) for name in ("size", "corruption", "insanity")},
        **read_belongings(fields, system),
    }
    if not values["psy_rating"]:
        fields.skip("psy")
    traits = values.pop("traits", ())
    draft = fields.draft(Profile, values)
    unnatural = draft.values.pop("unnatural")
    for trait in traits:
        take_traits(draft, "traits", trait)
    # Foundry rolls with the number on the sheet, whatever a trait's name says.
    draft.values["unnatural"] = draft.values.get("unnatural", {}) | unnatural
    profile, (background, gm_notes) = draft.made(), _texts(fields)
    notes, warnings = tuple(fields.all_notes()), tuple(fields.warnings)
    return ParsedItem(
        character=profile, background=background, gm_notes=gm_notes, notes=notes, warnings=warnings
    )


def _kind(fields: Fields) -> Kind:
    if fields.document.kind == "acolyte":
        return Kind.PC
    rank = fields.text("type").lower()
    if rank in {Kind.TROOP, Kind.ELITE, Kind.MASTER}:
        return Kind(rank)
    if rank:
        fields.unusable("troop, elite or master", rank)
    return Kind.TROOP


def _score(fields: Fields, key: str, system: System, *, needed: bool = True) -> int | None:
    path = f"characteristics.{key}"
    fields.skip(f"{path}.aptitudes", f"{path}.bonus")
    base = fields.number(f"{path}.base", needed=needed)
    if base is None:
        return None
    advance = fields.number(f"{path}.advance") or 0
    if system is System.STEPS:
        return base + advance * POINTS_PER_STEP + (fields.number(f"{path}.modifier") or 0)
    if lost := fields.number(f"{path}.damage"):
        fields.doubt(f"{lost} damage to {spaced(key)} is not taken off.", f"Damage to {spaced(key)}: {lost}")
    return base + advance


def _health(fields: Fields, system: System) -> dict[str, int | None]:
    wounds, value = fields.number("wounds.max", needed=True), fields.number("wounds.value")
    damage = value
    if system is System.STEPS and value is not None:
        damage = (wounds or 0) - value
        if wounds and not value:
            fields.warnings.append(
                "The file says that no Wounds are left. Clear the damage if that is wrong."
            )
    return {
        "wounds": wounds,
        "damage": damage,
        "critical": fields.number("wounds.critical"),
        "fatigue": fields.number("fatigue.value"),
    }


def _skills(fields: Fields, system: System) -> Iterator[tuple[str, int]]:
    for name, path in _skill_paths(fields):
        advance = fields.number(f"{path}.advance")
        if advance is None:
            continue
        if advance not in TRAINING[system]:
            fields.unusable(f"an advance in {name}", advance)
        elif (bonus := TRAINING[system][advance]) is not None:
            yield name[:LONGEST_NAME], bonus


def _skill_paths(fields: Fields) -> Iterator[tuple[str, str]]:
    """A specialist skill is trained only in its specialities."""
    for key, skill in table(fields.payload.get("skills")).items():
        path, name = f"skills.{key[:LONGEST_NAME]}", skill_name(spaced(key)).lower()
        specialities = table(dig(skill, "specialities"))
        fields.skip(f"{path}.aptitudes")
        if specialities or dig(skill, "isSpecialist"):
            fields.skip(f"{path}.advance")
        else:
            yield name, path
        for inner in specialities:
            within = f"{path}.specialities.{inner}"
            yield f"{name} ({tidy(fields.text(f'{within}.label')).lower() or spaced(inner)})", within


def _texts(fields: Fields) -> tuple[str, str]:
    """The background, and what may be for the GM alone: notes, and any text with a secret block."""
    background, gm_notes = list[str](), list[str]()
    biography = [f"bio.{key}" for key in table(fields.payload.get("bio"))]
    for path in (*biography, "faction", "subfaction", "notes"):
        if text := fields.text(path):
            label = spaced(path.removeprefix("bio."))
            secret = FOR_THE_GM.search(label) or SECRET_BLOCK.search(str(dig(fields.payload, path)))
            kept = gm_notes if secret or "note" in label else background
            kept.append(text if label == "notes" else f"{label.capitalize()}: {text}")
    return "\n".join(background), "\n".join(gm_notes)
