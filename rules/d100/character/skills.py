"""The skills of each line, and the characteristic that each is usually tested with."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules.d100.character.profile import Characteristic, Profile, plain
from rules.d100.ruleset import Ruleset
from rules.record import Record, Refused


class Skill(Record, frozen=True):
    name: str
    characteristic: Characteristic
    advanced: bool = False  # cannot be tried untrained

    @property
    def starred(self) -> str:
        return f"{self.name}*" if self.advanced else self.name


def _skills(**by_characteristic: str) -> dict[str, Skill]:
    """By their plain names. A star marks an Advanced skill."""
    return {
        plain(name): Skill(name.rstrip("*"), Characteristic(key), name.endswith("*"))
        for key, names in by_characteristic.items()
        for name in names.split(", ")
    }


_NEW = _skills(
    ws="Parry",
    s="Athletics, Intimidate",
    ag="Acrobatics, Dodge, Operate, Sleight of Hand, Stealth",
    int="Commerce, Logic, Lore, Medicae, Navigate, Security, Tech-Use",
    per="Awareness, Psyniscience, Scrutiny, Survival",
    wp="Interrogation",
    fel="Charm, Command, Deceive, Inquiry",
)
_OLD = _skills(
    s="Climb, Intimidate, Swim",
    t="Carouse",
    ag="Acrobatics*, Concealment, Contortionist, Dodge, Drive*, Pilot*, Security*, Shadowing*, Silent Move, "
    "Sleight of Hand*",
    int="Chem-Use*, Ciphers*, Common Lore*, Demolition*, Evaluate, Forbidden Lore*, Gamble, Literacy*, "
    "Logic, Medicae*, Navigation*, Scholastic Lore*, Secret Tongue*, Speak Language*, Survival*, "
    "Tech-Use*, Tracking*, Trade*, Wrangling*",
    per="Awareness, Lip Reading*, Psyniscience*, Scrutiny, Search",
    wp="Interrogation*, Invocation*",
    fel="Barter, Blather*, Charm, Command, Deceive, Disguise, Inquiry, Performer*",
)
_ONLY_IN = {"dw": _skills(int="Tactics*"), "rt": _skills(fel="Commerce*")}
_OF_ANY_LINE = _OLD | _ONLY_IN["dw"] | _NEW
_OLD_COUNTERPARTS = {"operate": "Drive", "stealth": "Silent Move", "navigate": "Navigation"}

_CHARACTERISTICS = {name: each for each in Characteristic for name in (each.value, each.label.lower())}
_PAIRED = re.compile(r"(.*?)\s*\(([a-z ]+)\)", re.IGNORECASE)


def characteristic_named(name: str) -> Characteristic | None:
    return _CHARACTERISTICS.get(name.lower())


def split_characteristic(written: str) -> tuple[str, Characteristic | None]:
    """The two parts of "Gamble (Fel)". Any other bracket is a speciality, and stays in the name."""
    found = _PAIRED.fullmatch(written)
    characteristic = characteristic_named(found[2].strip()) if found else None
    return (found[1], characteristic) if found and characteristic else (written, None)


def read_skill(written: str) -> Skill:
    """One of the GM's changes to the list: "Gamble (Fel)", or "Xenology (Int)*" for an Advanced skill."""
    name, characteristic = split_characteristic(written.rstrip("* "))
    if not (characteristic and plain(name)) or "(" in name or len(name) > 40 or characteristic_named(name):
        raise Refused(f"“{written[:40]}” is not a skill and its characteristic, like Gamble (Fel).")
    return Skill(skill_name(name), characteristic, written.endswith("*"))


def entries_of(changes: str) -> list[str]:
    return list(filter(None, map(str.strip, changes.split(","))))


def skills_of(rules: Ruleset) -> dict[str, Skill]:
    """The campaign's list, in order, by plain name."""
    return _listed(rules.line, rules.numbers.old_skills, rules.numbers.own_skills)


@lru_cache(maxsize=64)
def _listed(line: str, old: bool, changes: str) -> dict[str, Skill]:
    printed = _OLD | _ONLY_IN.get(line, {}) if old else _NEW
    return dict(sorted((printed | {plain(each.name): each for each in _readable(changes)}).items()))


def _readable(changes: str) -> Iterator[Skill]:
    """The form refuses the others. One that came in a hand-made archive must not stop every test."""
    for written in entries_of(changes):
        try:
            yield read_skill(written)
        except Refused:
            continue


@lru_cache(maxsize=512)
def skill_name(skill: str) -> str:
    """A sheet keeps a skill under its name in lower case."""
    known = _OF_ANY_LINE.get(plain(skill))
    return known.name if known else skill.title()


@lru_cache(maxsize=512)
def family(skill: str) -> str:
    """A speciality, such as "Operate (Surface)", goes with its skill."""
    return plain(skill.partition("(")[0])


def in_any_line(skill: str) -> bool:
    return family(skill) in _OF_ANY_LINE


def always_tested_with(skill: str) -> Characteristic | None:
    """Its characteristic, if every line that has the skill agrees."""
    lists = (_NEW, _OLD, *_ONLY_IN.values())
    found = {each[family(skill)].characteristic for each in lists if family(skill) in each}
    return found.pop() if len(found) == 1 else None


def is_skill(rules: Ruleset, who: Profile, skill: str) -> bool:
    """In the campaign's list, in another line's, or on their own sheet."""
    if in_any_line(skill) or family(skill) in skills_of(rules):
        return True
    return training(who, skill) is not None or given_characteristic(who, skill) is not None


def given_characteristic(who: Profile, skill: str) -> Characteristic | None:
    return next((given for name, given in who.tested_with.items() if plain(name) == plain(skill)), None)


def usual_characteristic(skill: str) -> Characteristic:
    known = _OF_ANY_LINE.get(family(skill))
    return known.characteristic if known else Characteristic.INT


def characteristic_for(rules: Ruleset, who: Profile, skill: str) -> Characteristic:
    """The one on their sheet, else the campaign's, else another line's, else Intelligence."""
    listed = skills_of(rules).get(family(skill))
    return given_characteristic(who, skill) or (
        listed.characteristic if listed else usual_characteristic(skill)
    )


def is_plain_parry(rules: Ruleset, skill: str) -> bool:
    """Where Parry is no skill, it is a test of Weapon Skill."""
    return plain(skill) == "parry" and "parry" not in skills_of(rules)


def training(who: Profile, skill: str) -> int | None:
    """The trained bonus, or None if untrained."""
    if skill in who.skills:
        return who.skills[skill]
    wanted = plain(skill)
    return next((trained for name, trained in who.skills.items() if plain(name) == wanted), None)


def why_cannot_try(rules: Ruleset, who: Profile, skill: str) -> str:
    listed = skills_of(rules).get(family(skill))
    if listed and listed.advanced and not rules.numbers.advanced_untrained and training(who, skill) is None:
        return f"{who} cannot try {skill_name(skill)} untrained: it is an Advanced skill."
    return ""


def with_counterparts(who: Profile, test: str) -> list[str]:
    """The test, then the old skills that may stand in for it. Any speciality of Drive will do."""
    old = _OLD_COUNTERPARTS.get(family(test))
    if old is None:
        return [test]
    same_speciality = plain(old + test.partition("(")[2])
    held = (name for name in who.skills if family(name) == plain(old))
    return [test, *(name for name in held if old == "Drive" or plain(name) in {plain(old), same_speciality})]
