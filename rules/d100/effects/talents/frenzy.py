"""Talents of hate and rage."""

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from rules.d100.attack.declaration import Attack, Shot, is_trained
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.checks.trial import Check
from rules.d100.effects.effect import ConditionEffect, Talent
from rules.d100.effects.registry import split_name
from rules.d100.ruleset import Ruleset
from rules.record import Refused
from rules.story import Term

ALIENS = (
    "alien",
    "xeno",
    "ork",
    "gretchin",
    "eldar",
    "aeldari",
    "drukhari",
    "tau",
    "kroot",
    "tyranid",
    "genestealer",
    "necron",
)
_PARRY_IN_A_FRENZY = "parry in a frenzy"


def kinds_of(who: Profile) -> set[str]:
    """What they are: each word of their creature, name and traits, and what follows from their sheet."""
    names = (who.creature, "" if who.is_pc else who.name, *(split_name(each)[0] for each in who.traits))
    kinds = {each.casefold() for name in names for each in (name, *re.findall(r"[^\W\d]+", name))}
    kinds |= {each.removesuffix("s") for each in kinds}
    if who.daemonic or "daemonic" in kinds:
        kinds.add("daemon")
    if who.psy_rating:
        kinds.add("psyker")
    if not kinds.isdisjoint(ALIENS):
        kinds |= {"alien", "xenos"}
    return kinds


class Hatred(Talent):
    """(Mutants), (Orks) and so on: +10 to hit that kind in melee.

    It applies by itself when the target's name, creature or traits name the kind. Otherwise, tick it.
    """

    specialised = True

    def _all(self, attack: Attack) -> list["Hatred"]:
        return [each for each in attack.effects.all if isinstance(each, Hatred)]

    def offer(self, attack: Attack) -> str:
        hated = " or ".join(each.speciality for each in self._all(attack) if each.speciality)
        return f"Hatred: the target counts as {hated or 'hated'}" if attack.weapon.melee else ""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.weapon.melee:
            hatreds, kinds = self._all(attack), kinds_of(attack.target)
            felt = [each for each in hatreds if each.covers(*kinds)] or hatreds * (self.name in attack.using)
            if felt and felt[0] is self:  # however many fit, it counts once
                yield self.term(10)


class _Nemesis(Talent):
    prey: ClassVar[str]

    def _hunting(self, attack: Attack) -> bool:
        return attack.weapon.melee and (self.name in attack.using or self.prey in kinds_of(attack.target))

    def offer(self, attack: Attack) -> str:
        return f"{self.name}: the target counts as one" if attack.weapon.melee else ""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if self._hunting(attack):
            yield self.term(10)

    def damage(self, shot: Shot) -> Iterator[Term]:
        if self._hunting(shot.attack):
            yield self.term(2)


class HunterOfAliens(_Nemesis):
    """+10 to hit and +2 damage in melee against aliens, who are known as for Hatred."""

    name, prey = "Hunter of Aliens", "alien"


class ScourgeOfHeretics(_Nemesis):
    """+10 to hit and +2 damage in melee against heretics, who are known as for Hatred."""

    name, prey = "Scourge of Heretics", "heretic"


class SlayerOfDaemons(_Nemesis):
    """+10 to hit and +2 damage in melee against daemons, who are known as for Hatred."""

    name, prey = "Slayer of Daemons", "daemon"


class Frenzy(Talent):
    """A full action makes them Frenzied, until they pass a Willpower test after the fight."""

    def trains(self, way: str) -> bool:
        return way == "frenzy"


class BattleRage(Talent):
    """They may Parry while Frenzied."""

    def trains(self, way: str) -> bool:
        return way == _PARRY_IN_A_FRENZY


class Frenzied(ConditionEffect):
    """+10 WS, S, T and WP, and -20 BS, Int and Fel. No Parry, psychic powers or retreat.

    Fear, Pinning, stuns and new Fatigue have no effect. In Dark Heresy 1 it is only +10 S and WP, and
    -10 WS and Int. Its rating counts the tries to calm down that have failed: each is +10 to the next.
    """

    section = ""
    _CHANGES: ClassVar = {"ws": 10, "s": 10, "t": 10, "wp": 10, "bs": -20, "int": -20, "fel": -20}
    _IN_DH1: ClassVar = {"s": 10, "wp": 10, "ws": -10, "int": -10}

    def score(self, rules: Ruleset, who: Profile, characteristic: Characteristic) -> Iterator[Term]:
        yield self.term((self._IN_DH1 if rules.line == "dh1" else self._CHANGES).get(characteristic, 0))

    def test(self, check: Check) -> Iterable[Term]:
        if "power" in check.purposes and check.rules.line != "dh1":
            raise Refused(f"{check.who} is Frenzied, and cannot use a power.")
        return ()

    def ways_to_react(self, attack: Attack, tests: tuple[str, ...]) -> tuple[str, ...]:
        if attack.rules.line == "dh1" or is_trained(attack.rules, attack.target, _PARRY_IN_A_FRENZY):
            return tests
        return tuple(test for test in tests if test != "parry")

    def immune(self, rules: Ruleset, who: Profile, to: str) -> bool:
        return rules.line != "dh1" and to in {
            "fear",
            "pinning",
            Condition.PINNED,
            Condition.STUNNED,
            "fatigue",
        }
