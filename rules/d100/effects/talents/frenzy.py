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
from rules.questions import Procedure
from rules.record import Refused
from rules.story import Line, Term, Tone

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


class _AgainstAKind(Talent):
    """It applies to a target who is known to be of the kind, or when it is ticked."""

    prey: ClassVar[str]
    melee_only: ClassVar[bool] = True

    def hunts(self, kinds: set[str]) -> bool:
        return self.prey in kinds

    def applies(self, attack: Attack) -> bool:
        return self._in_reach(attack) and (
            self.name in attack.using or self.hunts(kinds_of(attack.target_as_known))
        )

    def _in_reach(self, attack: Attack) -> bool:
        return attack.weapon.melee or not self.melee_only

    def offer(self, attack: Attack) -> str:
        return f"{self.name}: the target counts as one" if self._in_reach(attack) else ""

    def warnings(self, attack: Attack) -> Iterator[Line]:
        if self._in_reach(attack) and not self.applies(attack) and self.hunts(kinds_of(attack.target)):
            yield attack.needs_a_tick(self.label)


class Hatred(_AgainstAKind):
    """(Mutants), (Orks) and so on: +10 to hit that kind in melee.

    It applies by itself when the target's name, creature or traits name the kind. Otherwise, tick it.
    Where the sum would give away a secret sheet, only the name counts, and the GM is told if more would fit.
    """

    specialised = True

    def hunts(self, kinds: set[str]) -> bool:
        return self.covers(*kinds)

    def _all(self, attack: Attack) -> list["Hatred"]:
        return [each for each in attack.effects.all if isinstance(each, Hatred)]

    def offer(self, attack: Attack) -> str:
        hated = " or ".join(each.speciality for each in self._all(attack) if each.speciality)
        return f"Hatred: the target counts as {hated or 'hated'}" if attack.weapon.melee else ""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if self.applies(attack):
            hatreds, kinds = self._all(attack), kinds_of(attack.target_as_known)
            if self is next((each for each in hatreds if each.hunts(kinds)), hatreds[0]):  # it counts once
                yield self.term(10)


class DeathwatchTraining(_AgainstAKind):
    """Righteous Fury against an alien needs no confirming. Aliens are known as for Hatred.

    An alien has Alien or Xenos among its traits, or a species such as Ork or Tyranid in its name or kind.
    """

    prey, melee_only = "alien", False

    def skips_confirming(self, attack: Attack) -> bool:
        return self.applies(attack)


class _Nemesis(_AgainstAKind):
    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if self.applies(attack):
            yield self.term(10)

    def damage(self, shot: Shot) -> Iterator[Term]:
        if self.applies(shot.attack):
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
        if check.is_for("power", "retreat") and check.rules.line != "dh1":
            barred = "use a power" if check.is_for("power") else "retreat"
            raise Refused(f"{check.who} is Frenzied, and cannot {barred}.")
        return ()

    def start_turn(self, rules: Ruleset, who: Profile, this_round: int) -> Procedure[Profile]:
        if rules.line != "dh1":
            yield Line(f"{who} is Frenzied, and cannot retreat.", Tone.NOTE, audience=who.confidants)
        return who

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
