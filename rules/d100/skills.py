"""Skills, and the characteristic that each is usually tested with."""

from functools import lru_cache

from rules.d100.profile import Characteristic, Profile, plain

_BY_CHARACTERISTIC = {
    Characteristic.WS: ("Parry",),
    Characteristic.S: ("Athletics", "Intimidate"),
    Characteristic.AG: ("Acrobatics", "Dodge", "Operate", "Sleight of Hand", "Stealth"),
    Characteristic.INT: ("Commerce", "Logic", "Lore", "Medicae", "Navigate", "Security", "Tech-Use"),
    Characteristic.PER: ("Awareness", "Psyniscience", "Scrutiny", "Survival"),
    Characteristic.WP: ("Interrogation",),
    Characteristic.FEL: ("Charm", "Command", "Deceive", "Inquiry"),
}
SKILLS = dict(sorted((name, usual) for usual, names in _BY_CHARACTERISTIC.items() for name in names))
"""A sheet keeps a skill under its name in lower case. It may hold others, which default to Intelligence."""

_NAMES = {plain(name): name for name in SKILLS}


@lru_cache(maxsize=512)
def skill_name(skill: str) -> str:
    return _NAMES.get(plain(skill), skill.title())


def is_skill(who: Profile, skill: str) -> bool:
    return plain(skill.partition("(")[0]) in _NAMES or training(who, skill) is not None


@lru_cache(maxsize=512)
def usual_characteristic(skill: str) -> Characteristic:
    """A speciality, such as "Operate (Surface)", goes with its skill."""
    return SKILLS.get(skill_name(skill.partition("(")[0]), Characteristic.INT)


def training(who: Profile, skill: str) -> int | None:
    """The trained bonus, or None if untrained."""
    if skill in who.skills:
        return who.skills[skill]
    wanted = plain(skill)
    return next((trained for name, trained in who.skills.items() if plain(name) == wanted), None)
