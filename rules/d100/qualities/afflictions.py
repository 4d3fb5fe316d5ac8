"""Qualities that do more to a target than wound it."""

from rules.d100.attack.declaration import Shot
from rules.d100.body import Location
from rules.d100.conditions import Condition
from rules.d100.fatigue import tire
from rules.d100.harm import toll, wound
from rules.d100.profile import Characteristic, Profile
from rules.d100.qualities.quality import Quality
from rules.d100.soak import hazard_wounds
from rules.d100.testing import Result, resist
from rules.dice import D10
from rules.questions import Procedure, overrule, roll
from rules.story import Line, Term, Tone, counted, first_allowed


def _resist(
    quality: Quality, shot: Shot, target: Profile, using: Characteristic
) -> Procedure[tuple[Result, Profile]]:
    """Each point of the rating makes the test harder."""
    rules, name = shot.attack.rules, type(quality).__name__
    threat = Term(name, (quality.rating or 0) * rules.numbers.per_rating, "qualities")
    return resist(rules, target, using, threat, name.lower())


def _stun(target: Profile, rounds: int) -> Procedure[Profile]:
    rounds = max(1, rounds)
    yield first_allowed(
        Line(f"{target} is stunned for {counted(rounds, 'round')}.", Tone.BAD, audience=target.onlookers),
        Line(f"{target} is stunned.", Tone.BAD, audience=target.witnesses),
    )
    return target.suffering(Condition.STUNNED, rounds)


class Toxic(Quality):
    """Whoever is wounded tests Toughness, or takes 1d10 more that armour does not stop."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if not wounds:
            return target
        result, target = yield from _resist(self, shot, target, Characteristic.T)
        if result.success:
            return target
        rules, kind = shot.attack.rules, shot.attack.weapon.type
        thrown = yield from roll("toxic_damage", target, f"Toxic damage to {target}", D10)
        damage = hazard_wounds(rules, target, Term("Toxic", thrown.total, "qualities"))
        more = yield from overrule("toxic_damage", f"Wounds to {target} from Toxic", damage.total)
        yield first_allowed(
            Line(f"{target} is poisoned.", Tone.BAD, thrown, damage, audience=target.confidants),
            Line(f"{target} is poisoned.", Tone.BAD, audience=target.witnesses),
        )
        poisoned = yield from wound(rules, target, more, kind, Location.BODY, target)
        yield toll(target, poisoned)
        return poisoned


class Shocking(Quality):
    """Whoever is wounded tests Toughness, or takes 1 Fatigue and is stunned a round for every two degrees."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if not wounds:
            return target
        result, target = yield from _resist(self, shot, target, Characteristic.T)
        if result.success:
            return target
        target = yield from _stun(target, (result.degrees + 1) // 2)
        return (yield from tire(shot.attack.rules, target, 1))


class Concussive(Quality):
    """Whoever is hit tests Toughness, or is stunned a round for each degree."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        result, target = yield from _resist(self, shot, target, Characteristic.T)
        return target if result.success else (yield from _stun(target, result.degrees))


class Snare(Quality):
    """Whoever is hit tests Agility, or is snared."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if target.can_act:
            result, target = yield from _resist(self, shot, target, Characteristic.AG)
            if result.success:
                return target
        yield Line(f"{target} is snared.", Tone.BAD, audience=target.witnesses)
        return target.suffering(Condition.SNARED)


class Crippling(Quality):
    """Whoever is wounded is crippled. The GM deals the rating when they exert themselves."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if not wounds:
            return target
        cost = counted(self.rating or 1, "wound")
        text = f"{target} is crippled: a turn of more than a half action costs {cost}, dealt by the GM."
        yield Line(text, Tone.BAD, audience=target.witnesses)
        return target.suffering(Condition.CRIPPLED)
