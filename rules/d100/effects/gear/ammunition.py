"""Special ammunition, and the settings of a las weapon."""

import re
from collections.abc import Iterable, Iterator

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.character.amounts import PSY_RATING
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import DamageType, Weapon
from rules.d100.effects.effect import Ammunition, half
from rules.d100.effects.registry import key_of, split_name
from rules.d100.effects.reshaping import gaining, losing
from rules.d100.harm.conditions import inflict
from rules.d100.ruleset import EffectKind
from rules.questions import Procedure
from rules.record import Refused
from rules.story import Line, Term, Tone

_LAS = re.compile(r"\b(?:long)?las(?![ths])", re.IGNORECASE)
_SOLD_AS = ("round", "rounds", "bullet", "bullets", "shell", "shells", "bolts", "ammo", "ammunition")


class _Load(Ammunition):
    more_damage = more_pen = 0
    gives: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = vars(cls).get("spellings", ())
        cls.spellings = (*own, f"{cls.name}s", *(f"{cls.name} {each}" for each in _SOLD_AS))

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        return gaining(weapon, *self.gives).but(pen=max(0, weapon.penetration + self.more_pen))

    def damage(self, shot: Shot) -> Iterator[Term]:
        yield self.term(self.more_damage)


def _is_trait(written: str, name: str) -> bool:
    return key_of(EffectKind.TRAIT, split_name(written)[0]) == key_of(EffectKind.TRAIT, name)


class ManStopper(_Load):
    """3 more Pen. In the old lines, Pen is raised to 3."""

    name = "Man-Stopper"

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        return weapon.but(pen=max(3, weapon.penetration) if attack.rules.is_old else weapon.penetration + 3)


class Dumdum(_Load):
    """2 more damage, but armour counts double."""

    more_damage = 2

    def armour(self, shot: Shot, points: int) -> int:
        return 2 * points


class Expander(_Load):
    """1 more damage, and 1 more Pen."""

    more_damage = more_pen = 1


class Amputator(_Load):
    """2 more damage."""

    more_damage = 2


class Bleeder(_Load):
    """Whoever is wounded suffers blood loss."""

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        if not wounds or Condition.BLOOD_LOSS in target.conditions:
            return target
        told = Line(f"{target} is losing blood.", Tone.BAD, audience=target.witnesses)
        return (yield from inflict(shot.attack.rules, target, Condition.BLOOD_LOSS, told))


class HotShot(_Load):
    """1 more damage, Pen raised to 4, and Tearing. The weapon is not Reliable, and its clip is 1."""

    name, spellings = (
        "Hot-Shot",
        ("Hot-Shot Pack", "Hot-Shot Packs", "Hot-Shot Charge", "Hot-Shot Charge Pack"),
    )
    more_damage = 1

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        hot = gaining(losing(weapon, "Reliable"), "Tearing")
        return hot.but(pen=max(4, weapon.penetration), clip=weapon.clip and 1)


class Inferno(_Load):
    """It gains Flame, and never sprays."""

    gives = ("Flame",)


class Tox(_Load):
    """It gains Toxic (1), and does 2 less damage."""

    gives, more_damage = ("Toxic (1)",), -2


class Scrambler(_Load):
    """It gains Hallucinogenic (2) and Recharge."""

    gives = ("Hallucinogenic (2)", "Recharge")


class Tempest(_Load):
    """Its damage is Energy, and Shocking. A Machine takes 3 more."""

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        return gaining(weapon, "Shocking").but(type=DamageType.ENERGY)

    def damage_at(self, shot: Shot, target: Profile, armour: int) -> Iterator[Term]:
        if any(_is_trait(each, "Machine") for each in (*target.traits, *target.talents)):
            yield self.term(3)


class Psybolt(_Load):
    """The firer's psy rating is added to damage, and it is Sanctified."""

    gives = ("Sanctified",)

    def damage(self, shot: Shot) -> Iterator[Term]:
        yield self.term(shot.attack.values[PSY_RATING])


class Kraken(_Load):
    """Pen is raised to 8, and range by half."""

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        return weapon.but(pen=max(8, weapon.penetration), range=half(3 * weapon.metres))


class MetalStorm(_Load):
    """2 less damage and Pen, and Blast (2)."""

    gives, more_damage, more_pen = ("Blast (2)",), -2, -2


class Hellfire(_Load):
    """It is Tearing, ignores Natural Armour, and sets off Righteous Fury on a 9 or 10.

    A Horde loses 1 more Magnitude for each hit that gets through.
    """

    gives = ("Tearing", "Vengeful (9)")

    def magnitude_dealt(self, shot: Shot, lost: int) -> int:
        return lost + sum(hit.wounds > 0 for hit in shot.landed)

    def soaker(self, shot: Shot, target: Profile) -> Profile:
        def bared(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(each for each in names if not _is_trait(each, "Natural Armour"))

        return target.but(traits=bared(target.traits), talents=bared(target.talents))


class _LasSetting(_Load):
    lines = ("ow", "dh2")
    rounds = 1

    @classmethod
    def is_setting_of(cls, weapon: Weapon) -> bool:
        return bool(_LAS.search(weapon.group or weapon.name))

    def to_hit(self, attack: Attack) -> Iterable[Term]:
        weapon = attack.weapon
        if weapon.ammo and weapon.ammo < self.rounds:
            raise Refused(f"{self.name} takes {self.rounds} rounds, and the {weapon.name} has {weapon.ammo}.")
        return ()

    def rounds_a_shot(self, attack: Attack, rounds: int) -> int:
        return rounds * self.rounds

    def hits(self, shot: Shot, hits: int) -> int:
        ammo = shot.attack.weapon.ammo
        return hits if ammo is None else min(hits, ammo // self.rounds)


class Overcharge(_LasSetting):
    """A las weapon's setting: 1 more damage, for 2 rounds a shot."""

    more_damage, rounds = 1, 2


class Overload(_LasSetting):
    """A las weapon's setting: 2 more damage and Pen, for 4 rounds a shot. It is Unreliable."""

    gives, more_damage, more_pen, rounds = ("Unreliable",), 2, 2, 4

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        return super().reshape(attack, losing(weapon, "Reliable"))
