"""Talents that make a hit do more."""

import re
from collections.abc import Iterator

from rules.d100.attack.damage_dice import HitDice, throw_damage
from rules.d100.attack.declaration import Attack, Mode, Shot
from rules.d100.character.bonuses import bonus
from rules.d100.character.profile import Characteristic
from rules.d100.character.weapon import BARE_HANDS, Weapon
from rules.d100.checks.trial import spend_point
from rules.d100.editions import EDITIONS
from rules.d100.effects.effect import Pool, Talent, half
from rules.d100.effects.qualities.hitting import Flame
from rules.dice import D5
from rules.questions import NO, YES, Option, Procedure, agree, roll, settled
from rules.story import Line, Term, Tone

_KNIFE_OR_FIST = re.compile(r"knife|knives|dagger|stiletto|^(bare hands|unarmed|fists?)$", re.IGNORECASE)


def _is_shot(attack: Attack) -> bool:
    return not (attack.weapon.melee or attack.psychic)


def _is_blow(attack: Attack) -> bool:
    return attack.weapon.melee and not attack.psychic


def _two_or_half_the_bonus(attack: Attack) -> int:
    return 2 if attack.rules.is_old else half(bonus(attack.rules, attack.attacker, attack.characteristic))


class MightyShot(Talent):
    """Ranged weapons do half the firer's BS Bonus more damage, rounded up. In the old lines, 2 more."""

    def damage(self, shot: Shot) -> Iterator[Term]:
        attack, rules = shot.attack, shot.attack.rules
        if not (attack.weapon.melee or attack.psychic):
            yield self.term(2 if rules.is_old else half(bonus(rules, attack.attacker, Characteristic.BS)))


class CrushingBlow(Talent):
    """Melee attacks do half the striker's WS Bonus more damage, rounded up. In the old lines, 2 more."""

    def damage(self, shot: Shot) -> Iterator[Term]:
        if _is_blow(shot.attack):
            yield self.term(_two_or_half_the_bonus(shot.attack))


class CrackShot(Talent):
    """A shot that does critical damage does 2 more."""

    def critical_dealt(self, shot: Shot, points: int) -> Procedure[int]:
        return settled(points + 2 if _is_shot(shot.attack) else points)


class CripplingStrike(Talent):
    """A blow that does critical damage does 2 more: 4 in the old lines, but 1d5-1 in Dark Heresy 1."""

    def critical_dealt(self, shot: Shot, points: int) -> Procedure[int]:
        attack = shot.attack
        if not _is_blow(attack):
            return points
        if attack.rules.line != "dh1":
            return points + (4 if attack.rules.is_old else 2)
        roller = attack.target if attack.target.hidden else attack.attacker
        thrown = yield from roll("crippling_strike", roller, f"{self.name}: 1d5-1 more critical damage", D5)
        yield Line(f"{self.name}.", dice=thrown, audience=roller.confidants)
        return points + thrown.total - 1


class StreetFighting(Talent):
    """Critical damage by bare hands, a knife or a dagger gains half the WS Bonus. In the old lines, 2."""

    def critical_dealt(self, shot: Shot, points: int) -> Procedure[int]:
        brawling = _is_blow(shot.attack) and _KNIFE_OR_FIST.search(shot.attack.weapon.name)
        return settled(points + _two_or_half_the_bonus(shot.attack) if brawling else points)


class Deathdealer(Talent):
    """(Melee) or (Ranged). A hit of that kind that does critical damage does the Perception Bonus more."""

    specialised = True

    def critical_dealt(self, shot: Shot, points: int) -> Procedure[int]:
        attack = shot.attack
        suited = self.suits(attack.weapon) and not attack.psychic
        return settled(points + suited * bonus(attack.rules, attack.attacker, Characteristic.PER))


class HammerBlow(Talent):
    """An all-out attack gains half the Strength Bonus in Pen, and Concussive (2). In Deathwatch, Shocking."""

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        quality = "Shocking" if attack.rules.line == "dw" else "Concussive (2)"
        return weapon.but(qualities=(*weapon.qualities, quality)) if attack.mode is Mode.ALL_OUT else weapon

    def pen(self, shot: Shot, pen: int) -> int:
        attack = shot.attack
        if attack.mode is not Mode.ALL_OUT:
            return pen
        return pen + half(bonus(attack.rules, attack.attacker, Characteristic.S))


class EyeOfVengeance(Talent):
    """Tick it before a single shot, and spend Fate: the degrees of success add to damage and to Pen."""

    name = "Eye of Vengeance"

    def offer(self, attack: Attack) -> str:
        if not (attack.attacker.fate and self._fits(attack)):
            return ""
        return f"{self.name}: spend {attack.rules.numbers.fate_name} to add the degrees to damage and Pen"

    def before_attack(self, attack: Attack) -> Procedure[Attack]:
        if not self._taken(attack):
            return attack
        return attack.but(attacker=(yield from spend_point(attack.rules, attack.attacker, "avenge")))

    def damage(self, shot: Shot) -> Iterator[Term]:
        if self._taken(shot.attack):
            yield self.term(shot.result.degrees)

    def pen(self, shot: Shot, pen: int) -> int:
        return pen + shot.result.degrees if self._taken(shot.attack) else pen

    def _fits(self, attack: Attack) -> bool:
        return _is_shot(attack) and attack.mode is Mode.SINGLE and not attack.off_hand

    def _taken(self, attack: Attack) -> bool:
        return self.name in attack.using and self._fits(attack)


class FleshRender(Talent):
    """A Tearing melee weapon throws two more dice, and drops the lowest two."""

    comes_last = True

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(dropped=2) if pool.dropped and _is_blow(shot.attack) else pool


class UnarmedWarrior(Talent):
    """Bare hands can Parry, and do 1d10 with Primitive (7). In the old lines, 1d10-3 with Primitive."""

    def parries_unarmed(self) -> bool:
        return True

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        if (weapon.name, weapon.damage) != (BARE_HANDS.name, BARE_HANDS.damage):
            return weapon
        damage, quality = ("1d10-3", "Primitive") if attack.rules.is_old else ("1d10", "Primitive (7)")
        return weapon.but(damage=damage, qualities=(*weapon.qualities, quality))


class UnarmedMaster(UnarmedWarrior):
    """Bare hands can Parry, do 1d10, and are not Primitive."""

    spellings = ("Unarmed Specialist",)
    lines = tuple(line for line in EDITIONS if line != "dh2")
    comes_last = True

    def reshape(self, attack: Attack, weapon: Weapon) -> Weapon:
        if weapon.name != BARE_HANDS.name:
            return weapon
        kept = tuple(each for each in weapon.qualities if not each.startswith("Primitive"))
        return weapon.but(damage="1d10", qualities=kept)


class UnarmedSpecialist(UnarmedMaster):
    """Bare hands can Parry, do 1d10, and are not Primitive. Their damage may be rolled again, once."""

    spellings = ("Unarmed Master",)
    lines = ("dh2",)

    def damage_dice(self, shot: Shot, dice: list[HitDice]) -> Procedure[list[HitDice]]:
        who = shot.attack.attacker
        if shot.attack.weapon.name != BARE_HANDS.name or all(hit.natural_ten for hit in dice):
            return dice
        rolled = ", ".join(str(sum(hit.counts)) for hit in dice)
        prompt = f"{self.name}: re-roll the damage of {rolled}?"
        if not (
            yield from agree("reroll_damage", who, prompt, Option(YES, "Re-roll"), Option(NO, "Keep it"))
        ):
            return dice
        yield Line(f"{who} re-rolls damage of {rolled}: {self.name}.", Tone.NOTE, audience=who.confidants)
        return (yield from throw_damage(shot, len(dice)))


class CleanseAndPurify(Talent):
    """Agility tests to avoid this character's Flame weapons, or not to catch fire from them, are at -20.

    In Deathwatch their flamer also scores 1d5 more hits on a Horde.
    """

    name = "Cleanse and Purify"

    def horde_d5s(self, attack: Attack) -> int:
        return int(attack.rules.line == "dw" and attack.effects.sprays and bool(attack.effects.find(Flame)))

    def hinders(self, shot: Shot, purpose: str) -> Iterator[Term]:
        if purpose in {"spray", "flame"} and shot.attack.effects.find(Flame):
            yield self.term(-20)


class NowhereToHide(Talent):
    """A hit that wears cover down takes the attack's degrees of success off it too."""

    name = "Nowhere to Hide"

    def cover_wear(self, shot: Shot, points: int) -> int:
        return points + shot.result.degrees if points else 0
