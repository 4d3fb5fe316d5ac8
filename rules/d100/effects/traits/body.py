"""Traits of what a creature is made of, and what covers it."""

from collections.abc import Collection, Iterator
from typing import ClassVar

from rules.d100.attack.declaration import Shot
from rules.d100.character.body import Location
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.checks.trial import Check, passes_for
from rules.d100.effects.effect import Trait, half
from rules.d100.effects.in_play import effects_of
from rules.d100.harm.wounds import heal
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.story import Term

_TICKED = {
    "mind": (Characteristic.WP, "Against a power that works on the mind"),
    "toxic": (Characteristic.T, "Against poison"),
    **{
        each: (Characteristic.T, f"Against {each}")
        for each in ("disease", "heat", "cold", "vacuum", "suffocation")
    },
}


def ticks_for(harms: Collection[str], tested: Characteristic) -> list[tuple[str, str]]:
    """For immunities that only the table can say are in question."""
    return [
        (harm, words) for harm, (resists, words) in _TICKED.items() if harm in harms and resists is tested
    ]


class _Immune(Trait):
    harms: ClassVar[tuple[str, ...]]

    def occasions(self, tested: Characteristic) -> list[tuple[str, str]]:
        return ticks_for(self.harms, tested)

    def immune(self, rules: Ruleset, who: Profile, to: str) -> bool:
        return to in self.harms


class Machine(_Immune):
    """Its rating in armour everywhere, which counts against fire.

    It is immune to vacuum, cold and powers of the mind.
    """

    harms = ("vacuum", "cold", "mind")

    def armour_points(self, rules: Ruleset, who: Profile, location: Location) -> Iterator[Term]:
        yield self.term(self.rating or 0)

    def soak_hazard(self, rules: Ruleset, who: Profile, hazard: str) -> Iterator[Term]:
        if hazard == "fire":
            yield self.term(self.rating or 0)


class NaturalArmour(Trait):
    """Its rating in armour everywhere, on top of what is worn. With Machine, only the higher counts."""

    def armour_points(self, rules: Ruleset, who: Profile, location: Location) -> Iterator[Term]:
        machine = effects_of(rules, who).find(Machine)
        yield self.term(max(0, (self.rating or 0) - ((machine and machine.rating) or 0)))


class PrimitiveArmour(Trait):
    """The armour typed on the sheet is Primitive, so it is not doubled against a Primitive weapon."""

    def wears_primitive(self, who: Profile) -> bool:
        return True


class Regeneration(Trait):
    """At the start of its turn, a Toughness test heals its rating in wounds. In Dark Heresy 1 it heals 1."""

    def start_turn(self, rules: Ruleset, who: Profile, this_round: int) -> Procedure[Profile]:
        if not who.critical and not any(each.damage for each in who.pool if not each.dead):
            return who
        passed, who = yield from passes_for(self, rules, who, Characteristic.T)
        if not passed:
            return who
        return (yield from heal(who, 1 if rules.line == "dh1" else self.rating or 1))


class Undying(_Immune):
    """Immune to poison, disease and suffocation."""

    harms = ("toxic", "poison", Condition.POISONED, "disease", "suffocation")


class FromBeyond(_Immune):
    """Immune to Fear, Pinning, Insanity and powers of the mind."""

    harms = ("fear", "pinning", Condition.PINNED, "insanity", "mind")


class Swarm(_Immune):
    """A hit does half its wounds, rounded up, unless it has Blast, Flame, Spray or Scatter.

    It is never grappled, prone or Pinned.
    """

    harms = (Condition.GRAPPLED, Condition.PRONE, Condition.PINNED, "pinning")

    def wounds_taken(self, shot: Shot, target: Profile, wounds: int) -> int:
        spreads = any(each.name in {"Blast", "Flame", "Spray", "Scatter"} for each in shot.attack.effects.all)
        return wounds if spreads else half(wounds)


class Sturdy(Trait):
    """+20 to resist a grapple, a knock-down or a Takedown."""

    def occasions(self, tested: Characteristic) -> Iterator[tuple[str, str]]:
        if tested in {Characteristic.S, Characteristic.T}:
            yield "knockdown", "Against being knocked down"

    def test(self, check: Check) -> Iterator[Term]:
        if check.is_for("resisting a grapple", "knockdown", "takedown"):
            yield self.term(20)
