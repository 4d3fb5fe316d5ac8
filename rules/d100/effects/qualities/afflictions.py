"""Qualities that do more to a target than wound it."""

from rules.d100.actions.upkeep import face_poison
from rules.d100.attack.declaration import Shot
from rules.d100.character.body import armour_at
from rules.d100.character.bonuses import bonus
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Poison, Profile
from rules.d100.checks.trial import Result, resist
from rules.d100.effects.effect import Quality, TabledQuality
from rules.d100.effects.in_play import immunity, unaffected
from rules.d100.harm.conditions import inflict
from rules.d100.harm.fatigue import tire
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.story import Line, Term, Tone, counted, first_allowed


def _resist(
    quality: Quality, shot: Shot, target: Profile, using: Characteristic, modifier: int | None = None
) -> Procedure[tuple[Result, Profile]]:
    """Unless another modifier is given, each point of the rating makes the test harder."""
    rules, name = shot.attack.rules, quality.name
    by_rating = (quality.rating or 0) * rules.numbers.per_rating
    threat = Term(name, by_rating if modifier is None else modifier, "qualities")
    return resist(rules, target, using, threat, name.lower(), shot)


def _stun(rules: Ruleset, target: Profile, rounds: int) -> Procedure[Profile]:
    rounds = max(1, rounds)
    told = first_allowed(
        Line(f"{target} is stunned for {counted(rounds, 'round')}.", Tone.BAD, audience=target.onlookers),
        Line(f"{target} is stunned.", Tone.BAD, audience=target.witnesses),
    )
    return (yield from inflict(rules, target, Condition.STUNNED, told, rounds))


class Toxic(TabledQuality):
    """Whoever is wounded tests Toughness or takes 1d10 more: at once, or at the end of their turn."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        attack, numbers = shot.attack, shot.attack.rules.numbers
        if not wounds:
            return target
        if effect := immunity(attack.rules, target, "toxic"):
            yield unaffected(target, "poison", effect)
            return target
        modifier = (self.rating or 0) * numbers.per_rating + wounds * numbers.toxic_per_wound
        dose = Poison(modifier, attack.wielded.type)
        if not (numbers.toxic_waits and attack.round):
            return (yield from face_poison(attack.rules, target, dose))
        text = f"{target} is poisoned, and tests Toughness at the end of their turn."
        yield Line(text, Tone.BAD, audience=target.witnesses)
        if Condition.POISONED in target.conditions and target.poison.modifier <= modifier:
            return target
        return target.suffering(Condition.POISONED).but(poison=dose)


class Shocking(TabledQuality):
    """Whoever is wounded tests Toughness, or is stunned: for half their degrees, or half the wounds."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        rules, numbers = shot.attack.rules, shot.attack.rules.numbers
        if not wounds:
            return target
        armour = min(armour_at(rules, target, hit.location) for hit in shot.landed if hit.wounds)
        modifier = (self.rating or 0) * numbers.per_rating + armour * numbers.shocking_per_armour
        result, target = yield from _resist(self, shot, target, Characteristic.T, modifier)
        if result.success:
            return target
        target = yield from _stun(
            rules, target, ((wounds if numbers.shocking_by_wounds else result.degrees) + 1) // 2
        )
        return (yield from tire(rules, target, numbers.shocking_fatigue))


class Concussive(TabledQuality):
    """Whoever is hit tests Toughness, or is stunned. More damage than their SB knocks them down."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        rules, by_degrees = shot.attack.rules, shot.attack.rules.numbers.concussive_by_degrees
        modifier = shot.result.degrees * rules.numbers.per_rating if by_degrees else None
        result, target = yield from _resist(self, shot, target, Characteristic.T, modifier)
        if not result.success:
            target = yield from _stun(rules, target, 1 if by_degrees else result.degrees)
        hardest = max(hit.damage for hit in shot.landed)
        if hardest <= bonus(rules, target, Characteristic.S) or Condition.PRONE in target.conditions:
            return target
        told = Line(f"{target} is knocked down.", Tone.BAD, audience=target.witnesses)
        return (yield from inflict(rules, target, Condition.PRONE, told))


class Snare(TabledQuality):
    """Whoever is hit tests Agility, or is snared. The rating hinders their escape too."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if target.can_act and not target.helpless:
            result, target = yield from _resist(self, shot, target, Characteristic.AG)
            if result.success:
                return target
        told = Line(f"{target} is snared, and helpless.", Tone.BAD, audience=target.witnesses)
        target = yield from inflict(shot.attack.rules, target, Condition.SNARED, told)
        snared = Condition.SNARED in target.conditions
        return target.but(snare=max(target.snare, self.rating or 0)) if snared else target


class Crippling(TabledQuality):
    """Whoever is wounded is crippled. The GM deals the rating when they exert themselves."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if not wounds:
            return target
        cost = counted(self.rating or 1, "wound")
        text = f"{target} is crippled: a turn of more than a half action costs {cost}, dealt by the GM."
        told = Line(text, Tone.BAD, audience=target.witnesses)
        return (yield from inflict(shot.attack.rules, target, Condition.CRIPPLED, told))
