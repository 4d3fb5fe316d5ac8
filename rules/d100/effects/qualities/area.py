"""Qualities that catch more than the target."""

from collections.abc import Iterable

from rules.d100.attack.declaration import Attack, Band, Shot
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.checks.trial import resist
from rules.d100.effects.qualities.quality import Quality
from rules.questions import Procedure
from rules.record import Refused
from rules.story import Line, Term, Tone


class Blast(Quality):
    """One test hits everyone within the rating, in metres."""

    catches_several = True


class Spray(Quality):
    """There is no attack test. Each who is caught tests Agility to avoid it."""

    catches_several = True
    needs_test = False

    def to_hit(self, attack: Attack) -> Iterable[Term]:
        metres, far = attack.distance, attack.band in {Band.LONG, Band.EXTREME}
        if far if metres is None else 0 < attack.range < metres:
            reach = f"{attack.range} m" if attack.range else "its range"
            raise Refused(f"That is too far: the spray of the {attack.weapon.name} ends at {reach}.")
        return ()


class Flame(Quality):
    """Whoever is hit tests Agility, or catches fire."""

    catches_several = True

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if Condition.ON_FIRE in target.conditions:
            return target
        if target.can_act and not target.helpless:
            threat = Term("Flame", 0, "qualities")
            result, target = yield from resist(shot.attack.rules, target, Characteristic.AG, threat, "flame")
            if result.success:
                return target
        yield Line(f"{target} catches fire.", Tone.GRAVE, audience=target.witnesses)
        return target.suffering(Condition.ON_FIRE)
