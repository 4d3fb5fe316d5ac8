"""Modifiers that a talent, trait or item carries, written as a GM would say them: "+2 damage in melee"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING

from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Profile, plain
from rules.d100.character.skills import family, in_any_line
from rules.d100.effects.effect import Effect, Step
from rules.d100.ruleset import EffectKind, Ruleset
from rules.record import Record, Refused
from rules.story import Term

if TYPE_CHECKING:
    from rules.d100.attack.declaration import Attack, Shot
    from rules.d100.character.body import Location
    from rules.d100.checks.trial import Check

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


_STEPS: dict[str, Step] = {
    Boosts.HIT: Effect.to_hit,
    Boosts.DAMAGE: Effect.damage,
    Boosts.PEN: Effect.pen,
    Boosts.ARMOUR: Effect.armour_points,
    Boosts.INITIATIVE: Effect.initiative,
}


@dataclass(frozen=True, kw_only=True)
class Perks(Effect):
    """The effect of some text in the perk language, under the name of what carries it."""

    kind = EffectKind.TALENT

    called: str
    text: str
    link: str

    @property
    def label(self) -> str:
        return self.called

    @property
    def rule(self) -> str:
        return self.link

    @property
    def steps(self) -> frozenset[Step]:
        return frozenset(_STEPS.get(perk.subject, Effect.test) for perk in read_perks(self.text))

    def test(self, check: Check) -> Iterator[Term]:
        tested = (Boosts.ALL_TESTS, check.characteristic or "", plain(check.test), family(check.test))
        return self._terms(check.who, *tested)

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        return self._terms(attack.attacker, Boosts.HIT, attack=attack)

    def damage(self, shot: Shot) -> Iterator[Term]:
        return self._terms(shot.attack.attacker, Boosts.DAMAGE, attack=shot.attack)

    def pen(self, shot: Shot, pen: int) -> int:
        terms = self._terms(shot.attack.attacker, Boosts.PEN, attack=shot.attack)
        return pen + sum(term.value for term in terms)

    def armour_points(self, rules: Ruleset, who: Profile, location: Location) -> Iterator[Term]:
        return self._terms(who, Boosts.ARMOUR)

    def initiative(self, rules: Ruleset, who: Profile) -> Iterator[Term]:
        return self._terms(who, Boosts.INITIATIVE)

    def _terms(self, who: Profile, *subjects: str, attack: Attack | None = None) -> Iterator[Term]:
        for perk in read_perks(self.text):
            if perk.subject in subjects:
                circumstances = _circumstances(attack) if attack and perk.when else frozenset()
                if perk.holds(who, circumstances):
                    yield self.term(perk.value)


def _circumstances(attack: Attack) -> frozenset[str]:
    weapon, target = attack.wielded, attack.target
    true = [
        "in melee" if weapon.melee else "at range",
        "when charging" if attack.mode == "charge" else "",
        "when aiming" if attack.aim != "none" else "",
        *(
            f"with {name}"
            for name in (weapon.name, weapon.category, f"{weapon.category} weapon", f"{weapon.type} weapon")
        ),
        *(f"against {name}" for name in (target.kind, target.creature, *target.traits)),
    ]
    return frozenset(plain(each.removesuffix("s")) for each in true)
