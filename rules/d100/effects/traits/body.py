"""Traits of what a creature is made of, and what covers it."""

from rules.d100.character.profile import Characteristic, Profile
from rules.d100.checks.trial import prepare, take_test
from rules.d100.effects.effect import Trait
from rules.d100.harm.wounds import heal
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure


class PrimitiveArmour(Trait):
    """The armour typed on the sheet is Primitive, so it is not doubled against a Primitive weapon."""

    def wears_primitive(self, who: Profile) -> bool:
        return True


class Regeneration(Trait):
    """At the start of its turn, a Toughness test heals its rating in wounds. In Dark Heresy 1 it heals 1."""

    def start_turn(self, rules: Ruleset, who: Profile, this_round: int) -> Procedure[Profile]:
        if not who.critical and not any(each.damage for each in who.pool if not each.dead):
            return who
        trial = prepare(rules, who, Characteristic.T).but(label="Toughness, for Regeneration")
        result, who = yield from take_test(
            rules, who, trial, "regeneration", fate_kind="regeneration_", degree_matters=lambda _: False
        )
        if not result.success:
            return who
        return (yield from heal(who, 1 if rules.line == "dh1" else self.rating or 1))
