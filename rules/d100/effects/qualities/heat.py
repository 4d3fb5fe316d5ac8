"""Qualities of weapons that run hot."""

from collections.abc import Iterable, Iterator

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.attack.hit import named_damage
from rules.d100.character.body import Location, armour_at
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import DamageType, Weapon
from rules.d100.checks.trial import NEVER_JAMS
from rules.d100.effects.effect import Pool, TabledQuality
from rules.d100.effects.qualities.hitting import Blast
from rules.d100.harm.wounds import toll, toughness_terms, wound
from rules.questions import NO, YES, Option, Procedure, agree, overrule, roll
from rules.record import Refused
from rules.story import Line, Sum, Term, Tone, first_allowed


def _recharging(attack: Attack, weapon: Weapon) -> Weapon:
    return (
        weapon.but(recharges_in=attack.round + attack.rules.numbers.recharge_rounds)
        if attack.round
        else weapon
    )


class Overheats(TabledQuality):
    """A high roll burns the firer's arm for the weapon's damage, with no Pen, unless it is dropped."""

    spellings = ("Overheat",)
    comes_last = True

    def jams_from(self, attack: Attack, roll: int) -> int:
        return NEVER_JAMS

    def strained(self, shot: Shot, weapon: Weapon) -> Weapon:
        hot = shot.result.roll >= shot.attack.rules.numbers.overheats_from
        return _recharging(shot.attack, weapon) if hot else weapon

    def backfire(self, shot: Shot, attacker: Profile) -> Procedure[Profile]:
        rules, weapon, arm = shot.attack.rules, shot.attack.wielded, Location.RIGHT_ARM
        if shot.result.roll < rules.numbers.overheats_from:
            return attacker
        drop = Option(YES, "Drop it", "No harm, but it must be picked up")
        hold = Option(NO, "Hold on", f"Take {shot.attack.weapon.damage} to the arm", dice=weapon.formula.dice)
        prompt = f"The {weapon.name} overheats. Drop it?"
        if rules.numbers.overheat_drop and (yield from agree("drop", attacker, prompt, drop, hold)):
            text = f"The {weapon.name} overheats, and {attacker} drops it."
            yield Line(text, Tone.BAD, audience=attacker.witnesses)
            return attacker
        thrown = yield from roll("overheat", attacker, f"The {weapon.name} overheats", weapon.formula.dice)
        burn = Sum.of(
            Term("rolled", thrown.total),
            Term("weapon", weapon.formula.modifier, "damage"),
            *named_damage(shot.attack),
            Term("armour", -armour_at(rules, attacker, arm), "damage"),
            *toughness_terms(rules, attacker),
        )
        wounds = yield from overrule("overheat", f"Wounds to {attacker} from overheating", burn.total)
        text = f"The {weapon.name} overheats, and burns {attacker}."
        yield first_allowed(
            Line(text, Tone.GRAVE, thrown, burn, audience=attacker.confidants),
            Line(text, Tone.GRAVE, audience=attacker.witnesses),
        )
        burned = yield from wound(rules, attacker, wounds, DamageType.ENERGY, arm, attacker)
        yield toll(attacker, burned)
        return burned


class Recharge(TabledQuality):
    """It fires every other round."""

    def spent(self, attack: Attack, weapon: Weapon) -> Weapon:
        return _recharging(attack, weapon)


class Maximal(TabledQuality):
    """When the firer chooses: a d10, Pen, range and Blast, for triple ammunition and Recharge."""

    def to_hit(self, attack: Attack) -> Iterable[Term]:
        weapon, rounds = attack.weapon, attack.rules.numbers.maximal_rounds
        if attack.maximal and weapon.ammo is not None and weapon.ammo < rounds:
            raise Refused(f"Maximal takes {rounds} rounds, and the {weapon.name} has {weapon.ammo}.")
        return ()

    def warnings(self, attack: Attack) -> Iterator[str]:
        if attack.maximal and (blast := attack.effects.find(Blast)) and blast.rating:
            yield f"On Maximal the blast reaches {blast.rating + attack.rules.numbers.maximal_blast} m."

    def reach(self, attack: Attack, of: str, metres: int) -> int:
        wider = of == "blast" and attack.maximal and attack.effects.find(Blast)
        return metres + attack.rules.numbers.maximal_blast if wider else metres

    def rounds_a_shot(self, attack: Attack, rounds: int) -> int:
        return rounds * attack.rules.numbers.maximal_rounds if attack.maximal else rounds

    def hits(self, shot: Shot, hits: int) -> int:
        ammo, rounds = shot.attack.weapon.ammo, shot.attack.rules.numbers.maximal_rounds
        return min(hits, ammo // rounds) if shot.attack.maximal and ammo is not None else hits

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        more = shot.attack.rules.numbers.maximal_dice
        return pool.but(d10s=pool.d10s + more) if shot.attack.maximal else pool

    def pen(self, shot: Shot, pen: int) -> int:
        return pen + shot.attack.rules.numbers.maximal_pen if shot.attack.maximal else pen

    def spent(self, attack: Attack, weapon: Weapon) -> Weapon:
        return _recharging(attack, weapon) if attack.maximal else weapon
