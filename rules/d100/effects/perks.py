"""Modifiers that a talent, trait or item carries, written as a GM would say them: "+2 damage in melee"."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache

from rules.d100.character.conditions import Condition
from rules.d100.character.gear import ItemKind
from rules.d100.character.profile import Characteristic, Profile, plain
from rules.d100.character.skills import in_any_line
from rules.record import Record, Refused
from rules.story import Term

RULE = "perks"
_PERK = re.compile(r"([+-]) ?(\d{1,2}) (?:to |on )?(.+)")
_CLAUSE = re.compile(r" (?=in melee\b|at range\b|when |while |with |against )")
_CHARACTERISTICS = {plain(name): each for each in Characteristic for name in (each.value, each.label)}


class Boosts(StrEnum):
    """What a perk can change, beside one skill or characteristic."""

    ALL_TESTS = "all tests"
    HIT = "hit"
    DAMAGE = "damage"
    PEN = "pen"
    ARMOUR = "armour"
    INITIATIVE = "initiative"


_OF_AN_ATTACK = {Boosts.HIT, Boosts.DAMAGE, Boosts.PEN}
_MANNERS = {"in melee", "at range", "when charging", "when aiming"}
_STATES = {f"while {each.label}": each for each in Condition}
_HURT = "while wounded"


class Perk(Record, frozen=True):
    value: int
    subject: str  # a `Boosts`, a characteristic's key, or a skill without its spelling
    when: tuple[str, ...]

    def holds(self, who: Profile, circumstances: frozenset[str] = frozenset()) -> bool:
        def met(clause: str) -> bool:
            if clause == _HURT:
                return who.damage > 0
            return _STATES[clause] in who.conditions if clause in _STATES else plain(clause) in circumstances

        return all(map(met, self.when))


@lru_cache(maxsize=1024)
def read_perks(text: str) -> tuple[Perk, ...]:
    """Several are divided by semicolons."""
    spaced = " ".join(re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", text).lower().split())
    return tuple(_perk(part.strip(" .")) for part in spaced.split(";") if part.strip(" ."))


def _perk(text: str) -> Perk:
    found = _PERK.fullmatch(text)
    if found is None:
        raise Refused(f"“{text[:40]}” is not a modifier. Write it like +10 to Dodge, or +2 damage in melee.")
    written, *clauses = _CLAUSE.split(found[3])
    subject = _subject(written)
    when = tuple(_clause(clause, subject) for clause in clauses)
    return Perk(int(found[1] + found[2]), subject, when)


def _subject(written: str) -> str:
    name = written.replace("armor", "armour").replace("penetration", "pen")
    if name in set(Boosts):
        return Boosts(name)
    name = name.removesuffix(" tests")
    if plain(name) in _CHARACTERISTICS:
        return _CHARACTERISTICS[plain(name)]
    if in_any_line(name) or name[0] in '"“':
        return plain(name)
    others = ", ".join(Boosts)
    raise Refused(
        f"“{written[:40]}” is not a characteristic, a skill, or one of: {others}. "
        'Put a skill of your own in "quotes".'
    )


def _clause(clause: str, subject: str) -> str:
    state = clause.replace("when ", "while ", 1)
    if state in _STATES or state == _HURT:
        return state
    manner = clause.replace("while ", "when ", 1)
    if manner not in _MANNERS and not manner.startswith(("with ", "against ")):
        known = ", ".join(sorted(_MANNERS))
        raise Refused(
            f"The site cannot tell “{clause[:40]}”. It knows: {known}, with a weapon, against a kind, "
            "and while wounded or in a condition."
        )
    if subject not in _OF_AN_ATTACK:
        raise Refused(f"“{clause[:40]}” goes only with hit, damage or Pen.")
    return re.sub(r"^(with|against) (?:an?|the) ", r"\1 ", manner).removesuffix("s")


def carried(who: Profile) -> Iterator[tuple[str, Perk]]:
    """Each perk in force, with the name of what gives it."""
    if who.perks:
        held = {plain(name) for name in (*who.talents, *who.traits)}
        for name, text in who.perks.items():
            yield from ((name, perk) for perk in read_perks(text) if plain(name) in held)
    for item in who.gear:
        if item.perk and item.active and item.kind is not ItemKind.AMMUNITION:
            yield from ((item.name, perk) for perk in read_perks(item.perk))


def perk_terms(who: Profile, *subjects: str) -> list[Term]:
    """For everything but an attack's own steps."""
    if not (who.perks or who.gear):
        return []
    return [
        Term(name, perk.value, RULE)
        for name, perk in carried(who)
        if perk.subject in subjects and perk.holds(who)
    ]
