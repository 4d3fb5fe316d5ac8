"""Qualities that catch more than the target."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Shot
from rules.d100.bonuses import bonus
from rules.d100.conditions import Condition
from rules.d100.profile import Characteristic, Profile
from rules.d100.qualities.quality import Quality
from rules.d100.testing import resist
from rules.d100.weapon import WeaponClass
from rules.questions import Procedure
from rules.story import Line, Term, Tone


class Blast(Quality):
    """One test hits everyone within the rating, in metres."""

    catches_several = True

    def damage(self, shot: Shot) -> Iterator[Term]:
        attack = shot.attack
        if attack.weapon.category is WeaponClass.THROWN and not attack.rules.numbers.grenades_add_sb:
            yield Term("a grenade", -bonus(attack.rules, attack.attacker, Characteristic.S), "qualities")


class Spray(Quality):
    """There is no attack test. Each who is caught tests Agility to avoid it."""

    catches_several = True
    needs_test = False


class Flame(Quality):
    """Whoever is hit tests Agility, or catches fire."""

    catches_several = True

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if Condition.ON_FIRE in target.conditions:
            return target
        if target.can_act:
            threat = Term("Flame", 0, "qualities")
            result, target = yield from resist(shot.attack.rules, target, Characteristic.AG, threat, "flame")
            if result.success:
                return target
        yield Line(f"{target} catches fire.", Tone.GRAVE, audience=target.witnesses)
        return target.suffering(Condition.ON_FIRE)
