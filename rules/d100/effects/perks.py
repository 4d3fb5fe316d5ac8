"""What a perk does in play. `perk_language` reads it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rules.d100.character.profile import Characteristic, Profile, plain
from rules.d100.character.skills import family
from rules.d100.character.weapon import Weapon
from rules.d100.effects.effect import Effect, Step, half
from rules.d100.effects.perk_clauses import ONCE, Occasion
from rules.d100.effects.perk_language import ALL_TESTS, ATTACKS, Does, Perk, usable_perks
from rules.d100.ruleset import EffectKind, Ruleset
from rules.story import Line, Term

if TYPE_CHECKING:
    from rules.d100.attack.declaration import Attack, Shot
    from rules.d100.character.body import Location
    from rules.d100.character.bonuses import Movement
    from rules.d100.checks.trial import Check, Result

RULE = "perks"
_DEFENCES = (Does.BE_HIT, Does.TAKEN, Does.REACTION)
_STEPS: dict[Does, tuple[Step, ...]] = {
    Does.TEST: (Effect.test, Effect.to_parry),
    Does.DEGREES: (Effect.result,),
    Does.REROLL: (Effect.rerolls,),
    Does.HIT: (Effect.to_hit,),
    Does.DAMAGE: (Effect.damage,),
    Does.PEN: (Effect.pen,),
    Does.IGNORE: (Effect.amend_to_hit,),
    Does.PIERCE: (Effect.reshape, Effect.armour),
    Does.QUALITY: (Effect.reshape,),
    Does.BE_HIT: (Effect.to_be_hit,),
    Does.TAKEN: (Effect.soak,),
    Does.REACTION: (Effect.extra_reactions,),
    Does.ARMOUR: (Effect.armour_points,),
    Does.INITIATIVE: (Effect.initiative,),
    Does.MOVEMENT: (Effect.movement,),
    Does.IMMUNE: (Effect.immune,),
}


@dataclass(frozen=True, kw_only=True)
class Perks(Effect):
    """The effect of some text in the perk language, under the name of what carries it."""

    kind = EffectKind.TALENT

    called: str
    text: str
    link: str

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.called

    @property
    def rule(self) -> str:
        return self.link

    @property
    def steps(self) -> frozenset[Step]:
        steps = frozenset(step for perk in usable_perks(self.text) for step in _STEPS[perk.does])
        return steps | {Effect.offer, Effect.warnings} if self._against_a_kind() else steps

    def _against_a_kind(self) -> list[Perk]:
        perks = (perk for perk in usable_perks(self.text) if perk.does not in _DEFENCES)
        return [perk for perk in perks if any(clause.foes for clause in perk.when)]

    def offer(self, attack: Attack) -> str:
        return f"{self.name}: the target is of its kind"

    def warnings(self, attack: Attack) -> Iterator[Line]:
        known, whole = _making(attack), _making(attack.but(keeps_secrets=False))
        if any(self._holds(perk, whole) and not self._holds(perk, known) for perk in self._against_a_kind()):
            yield attack.needs_a_tick(self.name)

    def test(self, check: Check) -> Iterator[Term]:
        for perk in self._of_test(Does.TEST, check):
            yield self.term(_worth(perk, check.rules, check.who))

    def result(self, check: Check, result: Result) -> Result:
        more = sum(_worth(perk, check.rules, check.who) for perk in self._of_test(Does.DEGREES, check))
        degrees = max(check.rules.numbers.fewest_degrees, result.degrees + more)
        return result.but(degrees=degrees) if result.success else result

    def rerolls(self, check: Check, failed: Result) -> bool:
        used = check.who.used(self.name, check.round)
        return any(not (used and ONCE in perk.when) for perk in self._of_test(Does.REROLL, check))

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        now = Occasion(attack.attacker, attack, shaped=weapon)
        gained = tuple(perk.subject for perk in self._holding(Does.QUALITY, now))
        past_cover = any(perk.subject == "cover" for perk in self._holding(Does.PIERCE, now))
        return weapon.but(
            qualities=weapon.qualities + gained, ignores_cover=weapon.ignores_cover or past_cover
        )

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        return self._terms(Does.HIT, attack.rules, _making(attack))

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        label = "size" if term.label.endswith(" target") else term.label
        ignored = any(perk.subject == label for perk in self._holding(Does.IGNORE, _making(attack)))
        return max(0, term.value) if ignored else term.value

    def damage(self, shot: Shot) -> Iterator[Term]:
        return self._terms(Does.DAMAGE, shot.attack.rules, _making(shot.attack))

    def pen(self, shot: Shot, pen: int) -> int:
        return pen + sum(
            term.value for term in self._terms(Does.PEN, shot.attack.rules, _making(shot.attack))
        )

    def armour(self, shot: Shot, points: int) -> int:
        pierced = any(perk.subject == "armour" for perk in self._holding(Does.PIERCE, _making(shot.attack)))
        return 0 if pierced else points

    def to_be_hit(self, attack: Attack) -> Iterator[Term]:
        return self._terms(Does.BE_HIT, attack.rules, _meeting(attack))

    def extra_reactions(self, attack: Attack) -> Iterator[tuple[str, ...]]:
        for perk in self._holding(Does.REACTION, _meeting(attack)):
            tests = ("dodge", "parry") if perk.subject == "reaction" else (perk.subject,)
            yield from [tests] * _worth(perk, attack.rules, attack.target)

    def to_parry(self, attack: Attack) -> int:
        """Only a weapon's own perk. Any other reaches the Parry as it does every test."""
        who = attack.target
        if self in attack.target_effects.all:
            return 0
        perks = self._holding(Does.TEST, _meeting(attack))
        return sum(_worth(perk, attack.rules, who) for perk in perks if perk.subject == "parry")

    def soak(self, shot: Shot, target: Profile) -> Iterator[Term]:
        for term in self._terms(Does.TAKEN, shot.attack.rules, Occasion(target, shot.attack, theirs=False)):
            yield term.but(value=-term.value)

    def armour_points(self, rules: Ruleset, who: Profile, location: Location) -> Iterator[Term]:
        for perk in self._holding(Does.ARMOUR, Occasion(who)):
            if perk.subject in location:
                yield self.term(_worth(perk, rules, who))

    def initiative(self, rules: Ruleset, who: Profile) -> Iterator[Term]:
        return self._terms(Does.INITIATIVE, rules, Occasion(who))

    def movement(self, rules: Ruleset, who: Profile, move: Movement) -> Movement:
        more = sum(term.value for term in self._terms(Does.MOVEMENT, rules, Occasion(who)))
        more, numbers = max(more, 1 - move.half), rules.numbers
        return move.but(
            half=move.half + more,
            full=move.full + more * numbers.full_move,
            charge=move.charge + more * numbers.charge_move,
            run=move.run + more * numbers.run_move,
        )

    def immune(self, rules: Ruleset, who: Profile, to: str) -> bool:
        return any(perk.subject == to for perk in self._holding(Does.IMMUNE, Occasion(who)))

    def _holding(self, does: Does, now: Occasion) -> Iterator[Perk]:
        for perk in usable_perks(self.text):
            if perk.does is does and self._holds(perk, now):
                yield perk

    def _holds(self, perk: Perk, now: Occasion) -> bool:
        if now.made and now.theirs and self.name in now.made.using:
            now = replace(now, ticked=True)
        return all(clause.holds(now) for clause in perk.when)

    def _terms(self, does: Does, rules: Ruleset, now: Occasion) -> Iterator[Term]:
        return (self.term(_worth(perk, rules, now.who)) for perk in self._holding(does, now))

    def _of_test(self, does: Does, check: Check) -> Iterator[Perk]:
        attacking = "attack" in check.purposes
        tested = (ALL_TESTS, ATTACKS * attacking, check.characteristic, plain(check.test), family(check.test))
        now = Occasion(check.who, check.attack, attacking, check.purposes)
        return (perk for perk in self._holding(does, now) if perk.subject in tested)


def _making(attack: Attack) -> Occasion:
    return Occasion(attack.attacker, attack)


def _meeting(attack: Attack) -> Occasion:
    return Occasion(attack.target, attack, theirs=False)


def _worth(perk: Perk, rules: Ruleset, who: Profile) -> int:
    from rules.d100.character.bonuses import bonus  # a bonus depends on effects, of which this is one

    amount = perk.amount
    if not amount.of:
        return amount.times
    each = bonus(rules, who, amount.of) if isinstance(amount.of, Characteristic) else who.psy_rating
    return amount.times * (half(each) if amount.halved else each)
