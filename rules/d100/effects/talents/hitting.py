"""Talents that change the attack test, or where it lands."""

import re
from collections.abc import Iterator
from typing import ClassVar

from rules.d100.attack.declaration import Attack, Band, Circumstance, Mode, Shot
from rules.d100.character.body import Location, first_location
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.character.uses import MOVED
from rules.d100.character.weapon import DamageType
from rules.d100.checks.trial import Check, Result
from rules.d100.editions import NEW_LINES, OLD_LINES
from rules.d100.effects.effect import Talent
from rules.questions import Option, Procedure, choose, settled
from rules.story import Term

_BLADE = re.compile(r"sword|blade|knife|dagger|axe|sabre|saber|rapier|cutlass|glaive|scythe", re.IGNORECASE)


class BerserkCharge(Talent):
    """A further +10 to hit on a charge."""

    perk = "+10 to hit when charging"


class Blademaster(Talent):
    """Once a round, a miss with a blade is re-rolled. A blade is Rending, or is named as one."""

    def rerolls(self, check: Check, failed: Result) -> bool:
        if not (check.attack and "attack" in check.purposes) or check.who.used(self.name, check.round):
            return False
        weapon = check.attack.weapon
        return weapon.melee and (weapon.type is DamageType.RENDING or bool(_BLADE.search(weapon.name)))


class BlindFighting(Talent):
    """Weapon Skill suffers half as much from darkness or being blinded. In Dark Heresy 2, not at all."""

    def amend_test(self, check: Check, term: Term) -> int:
        if check.characteristic is not Characteristic.WS or term.label != "blinded":
            return term.value
        return 0 if check.rules.line == "dh2" else term.value // 2

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        if not attack.weapon.melee or term.label != Circumstance.DARKNESS.label:
            return term.value
        return 0 if attack.rules.line == "dh2" else term.value // 2


class DoubleTeam(Talent):
    """+10 more when Ganging Up, or when mooks help. It counts twice if a partner has it too."""

    def offer(self, attack: Attack) -> str:
        return "A partner has Double Team too" if attack.weapon.melee else ""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.weapon.melee and (attack.ganging_up > 1 or attack.mooks_help):
            yield self.term(attack.rules.numbers.double_team * (2 if self.name in attack.using else 1))


class CombatMaster(Talent):
    """Enemies gain nothing from Ganging Up on them."""

    def amend_to_be_hit(self, attack: Attack, term: Term) -> int:
        return 0 if term.label in {"Ganging Up", DoubleTeam.name} and not attack.mooks_help else term.value


class _CalledShots(Talent):
    worst: ClassVar[int] = 0  # that a called shot can be

    def fits(self, attack: Attack) -> bool:
        return self.suits(attack.weapon)

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return (
            max(term.value, self.worst)
            if term.label == Mode.CALLED.label and self.fits(attack)
            else term.value
        )


class DeadeyeShot(_CalledShots):
    """A called shot at range is at -10."""

    worst = -10

    def fits(self, attack: Attack) -> bool:
        return not attack.weapon.melee


class Sharpshooter(DeadeyeShot):
    """A called shot at range is at no penalty."""

    worst = 0


class PreciseBlow(_CalledShots):
    """A called shot in melee is at no penalty."""

    def fits(self, attack: Attack) -> bool:
        return attack.weapon.melee


class SureStrike(PreciseBlow):
    """A called shot in melee is at -10."""

    lines, worst = NEW_LINES, -10


class OldSureStrike(Talent):
    """A blow lands where the attacker chooses: by the roll reversed, as usual, or as it was thrown."""

    name, lines = "Sure Strike", OLD_LINES

    def idle(self, attack: Attack) -> bool:
        return not attack.weapon.melee or attack.mode is Mode.CALLED

    def hit_location(self, shot: Shot, location: Location) -> Procedure[Location]:
        attack, roll = shot.attack, shot.result.roll
        if self.idle(attack) or not roll:
            return location
        as_thrown = first_location(int(f"{roll % 100:02}"[::-1]) or 100)
        places = (Option(each, each.label.capitalize()) for each in dict.fromkeys((location, as_thrown)))
        prompt = "Sure Strike: where does it land?"
        return Location(
            (yield from choose("sure_strike", attack.attacker, prompt, *places, passive=location))
        )


class PrecisionKiller(_CalledShots):
    """(Melee) or (Ranged): a called shot of that kind is at no penalty."""

    specialised = True


class Marksman(Talent):
    """No penalty for long or extreme range."""

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return 0 if term.label in {Band.LONG.label, Band.EXTREME.label} else term.value


class TargetSelection(Talent):
    """No penalty for shooting into melee."""

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return 0 if term.label == Circumstance.INTO_MELEE.label else term.value


class DoubleTap(Talent):
    """Once a shot has hit, another at the same target in that turn is at +20."""

    def _mark(self, attack: Attack) -> str:
        return f"{self.name} on {attack.target.id}"

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if not attack.weapon.melee and attack.attacker.used(self._mark(attack), attack.round):
            yield self.term(20)

    def backfire(self, shot: Shot, attacker: Profile) -> Procedure[Profile]:
        hit = shot.result.success and not shot.attack.weapon.melee
        return settled(attacker.using(self._mark(shot.attack), shot.attack.round) if hit else attacker)


class LasgunBarrage(Talent):
    """A burst from a las weapon that hits gains a degree, if the firer ticks that they have not moved."""

    family: ClassVar[str] = "las"  # in the weapon's group, or failing that its name

    def offer(self, attack: Attack) -> str:
        weapon = attack.weapon
        fits = attack.mode.burst and re.search(rf"\b{self.family}", (weapon.group or weapon.name).casefold())
        moved = attack.attacker.used(MOVED, attack.round)
        return f"{self.name}: has not moved" if fits and not moved else ""

    def result(self, check: Check, result: Result) -> Result:
        attack = check.attack if "attack" in check.purposes else None
        steady = attack and self.name in attack.using and self.offer(attack)
        return result.but(degrees=result.degrees + 1) if steady and result.success else result


class BolterDrill(LasgunBarrage):
    """A burst from a bolt weapon that hits gains a degree, if the firer ticks that they have not moved."""

    family = "bolt"
