"""Skills as they are listed: "Dodge (Ag) +10, Common Lore (Imperium, War +10)"."""

import re

from campaign.imports.readers.drafting import Draft, Fact
from campaign.imports.readers.spellings import characteristic_of
from campaign.imports.readers.wording import entries
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.character.skills import always_tested_with, skill_name

LONGEST_ENTRY = 300
_BONUS = re.compile(r"\(? ?\+ ?(\d{1,3})%?\)?$")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def take_skills(draft: Draft[Profile], text: str) -> None:
    for entry in entries(text):
        fact = Fact("skills", "Skill", entry)
        skills, tested_with = _read(entry) if len(entry) <= LONGEST_ENTRY else ({}, None)
        if not skills or not draft.fits("skills", skills):
            draft.unread(fact, "is not a skill like Dodge +10")
            continue
        draft.values.setdefault("skills", {}).update(skills)
        if tested_with not in {None, always_tested_with(next(iter(skills)))}:
            draft.values.setdefault("tested_with", {}).update(dict.fromkeys(skills, tested_with))


def _read(entry: str) -> tuple[dict[str, int], Characteristic | None]:
    tested_with = None
    specialities: list[str] = []
    for inside in _BRACKETS.findall(entry):
        if key := characteristic_of(inside):
            tested_with = Characteristic(key)
        elif not _BONUS.fullmatch(inside):
            specialities += entries(inside)
    name, bonus = _with_bonus(
        _BRACKETS.sub(lambda found: found[0] if _BONUS.fullmatch(found[1]) else "", entry).strip(), 0
    )
    if not name or re.search(r"[\d()\[\]:]", name):
        return {}, None
    name = skill_name(name).lower()
    each = (_with_bonus(speciality, bonus) for speciality in specialities)
    return {f"{name} ({field.lower()})": trained for field, trained in each} or {name: bonus}, tested_with


def _with_bonus(text: str, otherwise: int) -> tuple[str, int]:
    found = _BONUS.search(text)
    return (text[: found.start()].strip(" :"), int(found[1])) if found else (text, otherwise)
