"""Qualities that change the attack test."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Aim, Attack, Mode, Shot
from rules.d100.character.weapon import WeaponClass
from rules.d100.effects.hooks import Pool
from rules.d100.effects.qualities.quality import Quality
from rules.story import Term


class Accurate(Quality):
    """Better aim, and an aimed single shot from a Basic weapon adds d10s for its further degrees."""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.aim is not Aim.NONE:
            yield Term("Accurate", attack.rules.numbers.accurate, "qualities")

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        attack, numbers = shot.attack, shot.attack.rules.numbers
        single = attack.mode in {Mode.SINGLE, Mode.CALLED}
        if attack.aim is Aim.NONE or not single or attack.weapon.category is not WeaponClass.BASIC:
            return pool
        earned = min(numbers.accurate_dice, shot.further_degrees // numbers.accurate_degrees)
        return pool.but(d10s=pool.d10s + earned) if numbers.accurate_fury else pool.but(calm_d10s=earned)


class Inaccurate(Quality):
    """Aiming gains nothing."""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.aim is not Aim.NONE:
            yield Term("Inaccurate", -getattr(attack.rules.numbers, f"{attack.aim}_aim"), "qualities")


class Reliable(Quality):
    def jams_from(self, attack: Attack, roll: int) -> int:
        numbers = attack.rules.numbers
        return max(roll, numbers.reliable_jams) if numbers.reliable_confirms else numbers.reliable_jams


class Unreliable(Quality):
    def jams_from(self, attack: Attack, roll: int) -> int:
        return attack.rules.numbers.unreliable_jams
