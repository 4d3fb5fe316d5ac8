"""Qualities that do more to a target than wound it."""

from abc import ABC, abstractmethod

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


class _TestsToughness(Quality, ABC):
    """Whoever is wounded tests Toughness, or is overcome."""

    needs_a_wound = True

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if self.needs_a_wound and not wounds:
            return target
        result, target = yield from _resist(self, shot, target, Characteristic.T)
        return target if result.success else (yield from self.overcome(shot, target, result))

    @abstractmethod
    def overcome(self, shot: Shot, target: Profile, failed: Result) -> Procedure[Profile]: ...


class Toxic(_TestsToughness):
    """1d10 more, which armour does not stop."""

    def overcome(self, shot: Shot, target: Profile, failed: Result) -> Procedure[Profile]:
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


class Shocking(_TestsToughness):
    """Fatigue, and a round stunned for every two degrees."""

    def overcome(self, shot: Shot, target: Profile, failed: Result) -> Procedure[Profile]:
        target = yield from _stun(target, (failed.degrees + 1) // 2)
        return (yield from tire(shot.attack.rules, target, shot.attack.rules.numbers.shocking_fatigue))


class Concussive(_TestsToughness):
    """A round stunned for each degree, even from a hit that does not wound."""

    needs_a_wound = False

    def overcome(self, shot: Shot, target: Profile, failed: Result) -> Procedure[Profile]:
        return _stun(target, failed.degrees)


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
