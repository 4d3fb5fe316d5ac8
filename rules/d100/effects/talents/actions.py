"""Talents that give new ways to attack."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rules.d100.attack.declaration import Aim, Attack, Exchange, Mode, Shot
from rules.d100.attack.hit import protection
from rules.d100.attack.procedure import FURTHER, further_blow
from rules.d100.attack.spending import spend
from rules.d100.attack.striking import strike
from rules.d100.attack.to_hit import attack_trial, may_be_made
from rules.d100.character.bonuses import bonus, movement
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.character.uses import FREE_FULL_MOVE, REACTION
from rules.d100.checks.trial import resist, spend_point
from rules.d100.editions import OLD_LINES
from rules.d100.effects.effect import Pool, Talent
from rules.d100.effects.qualities.hitting import Unbalanced, Unwieldy
from rules.d100.harm.conditions import inflict
from rules.d100.harm.wounds import toughness_terms
from rules.dice import D10, D100
from rules.questions import NO, YES, Option, Procedure, Spent, choose, under
from rules.record import Refused
from rules.story import Line, Term, Tone, counted


def plain_blow(attack: Attack) -> Attack:
    """Without what only an action's first blow has."""
    return attack.but(aim=Aim.NONE, fate_bonus=False, caught=())


class SwiftAttack(Talent):
    """Needed for a Swift Attack."""

    def trains(self, way: str) -> bool:
        return way == Mode.SWIFT


class LightningAttack(Talent):
    """Needed for a Lightning Attack. In the new lines, not with an Unbalanced or Unwieldy weapon."""

    def trains(self, way: str) -> bool:
        return way == Mode.LIGHTNING

    def to_hit(self, attack: Attack) -> Iterable[Term]:
        clumsy = attack.effects.find(Unbalanced) or attack.effects.find(Unwieldy)
        if clumsy and attack.mode is Mode.LIGHTNING and not attack.rules.is_old:
            raise Refused(f"The {attack.weapon.name} is {clumsy.name}, and cannot make a Lightning Attack.")
        return ()


class _Assault(Talent):
    """An all-out attack that hits may be repeated, for one of the round's uses."""

    use: ClassVar[str]
    cost: ClassVar[str] = ""

    def idle(self, attack: Attack) -> bool:
        return attack.mode is not Mode.ALL_OUT

    def after_attack(self, exchange: Exchange) -> Procedure[Exchange]:
        attack, who = exchange.shot.attack, exchange.attacker
        repeated = self.name in attack.using or who.used(self.use, attack.round)
        if attack.mode is not Mode.ALL_OUT or not exchange.shot.result.success or repeated:
            return exchange
        again = plain_blow(attack.on(exchange.target)).but(
            attacker=who.using(self.use, attack.round),
            weapon=exchange.weapon,
            using=attack.using | {self.name},
        )
        if not may_be_made(again):
            return exchange
        options = Option(YES, "Strike again", self.cost, dice=D100), Option(NO, "Leave it")
        if (yield from choose("assault", who, f"{self.name}: attack again?", *options, passive=YES)) == NO:
            return exchange
        yield Spent(who.id, self.use, attack.round)
        yield Line(f"{who} attacks again: {self.name}.", audience=who.witnesses)
        now = yield from further_blow(again)
        return exchange.but(
            hits=exchange.hits + now.hits, weapon=now.weapon, attacker=now.attacker, target=now.target
        )


class FuriousAssault(_Assault):
    """After an all-out attack hits, they may spend the round's reaction to repeat it."""

    use, cost = REACTION, "Spends this round's reaction"


class DevastatingAssault(_Assault):
    """Once a turn, an all-out attack that hits may be repeated."""

    use = "Devastating Assault"


class WhirlwindOfDeath(Talent):
    """One single blow at each enemy who is engaged with them, up to their WS Bonus."""

    name, lines = "Whirlwind of Death", ("ow", "dh2")

    def offer(self, attack: Attack) -> str:
        return self.name if attack.weapon.melee and attack.mode is Mode.SINGLE else ""

    def _whirls(self, attack: Attack) -> bool:
        return self.name in attack.using and bool(self.offer(attack))

    def to_hit(self, attack: Attack) -> Iterable[Term]:
        if self._whirls(attack):
            most = max(1, bonus(attack.rules, attack.attacker, Characteristic.WS))
            if len(attack.caught) >= most:
                raise Refused(f"{self.name} reaches at most {counted(most, 'target')}, the WS Bonus.")
        return ()

    def blows(self, attack: Attack, blows: list[Attack]) -> list[Attack]:
        others = attack.caught if self._whirls(attack) else ()
        return [*blows, *(plain_blow(attack.at(who)) for who in others)]


class DualShot(Talent):
    """Two guns fire a single shot each on one test, at no penalty for two weapons, as a full action.

    Armour meets each hit, and Toughness their sum. One reaction stops both.
    """

    lines = OLD_LINES
    melee: ClassVar[bool] = False
    _SECOND: ClassVar[str] = "the second of one test's hits"

    def offer(self, attack: Attack) -> str:
        other = attack.off_hand
        paired = other and other.melee is attack.weapon.melee is self.melee and attack.mode is Mode.SINGLE
        return f"{self.name}: one test for both" if paired else ""

    def _dual(self, attack: Attack) -> bool:
        return self.name in attack.using and bool(self.offer(attack))

    def _other_hand(self, attack: Attack) -> Attack:
        return attack.but(weapon=attack.off_hand, off_hand=attack.weapon, maximal=False, caught=())

    def idle(self, attack: Attack) -> bool:
        return self.name not in attack.using

    def blows(self, attack: Attack, blows: list[Attack]) -> list[Attack]:
        if not self._dual(attack):
            return blows
        attack_trial(self._other_hand(attack))  # an empty second gun is refused before any die
        return [attack]

    def amend_to_hit(self, attack: Attack, term: Term) -> int:
        return 0 if term.label == "two weapons" and self._dual(attack) else term.value

    def reactions_allowed(self, attack: Attack, tests: tuple[str, ...]) -> tuple[str, ...]:
        return () if self._SECOND in attack.using else tests

    def damage(self, shot: Shot) -> Iterator[Term]:
        """The second hit is given back whatever Toughness the first has used up."""
        attack = shot.attack
        if shot.landed and self._SECOND in attack.using and self._dual(attack):
            hit, first = shot.landed[0], Shot(self._other_hand(attack), shot.result)
            toughness = -sum(term.value for term in toughness_terms(attack.rules, attack.target))
            stopped = -sum(term.value for term in protection(first, attack.target, hit.location))
            yield self.term(max(0, min(toughness, hit.damage - (stopped - toughness))))

    def after_attack(self, exchange: Exchange) -> Procedure[Exchange]:
        attack, result, reaction = exchange.shot.attack, exchange.shot.result, exchange.reaction
        if not self._dual(attack) or result.jammed:
            return exchange
        second = self._other_hand(attack.on(exchange.target))
        shot = Shot(second.but(using=attack.using | {self._SECOND}), result, exchange.hits)
        if result.success and exchange.target.targetable and not (reaction and reaction.result.success):
            yield Line(f"The {second.weapon.name} hits too.", audience=attack.attacker.witnesses)
            (struck,) = yield from under(FURTHER, strike(shot, attack_trial(second), 1))
            exchange = exchange.but(hits=(*exchange.hits, *struck.hits), target=struck.who)
        _, attacker = yield from spend(shot, exchange.attacker)
        return exchange.but(attacker=attacker)


class DualStrike(DualShot):
    """Two melee weapons strike on one test, at no penalty for two weapons, as a full action.

    Armour meets each hit, and Toughness their sum. One reaction stops both.
    """

    melee = True


class HipShooting(Talent):
    """A full move and one single shot, together a full action."""

    fills_the_turn = True

    def offer(self, attack: Attack) -> str:
        fits = not attack.weapon.melee and attack.mode is Mode.SINGLE and not attack.off_hand
        return f"{self.name}: a full move too" if fits else ""

    def backfire(self, shot: Shot, attacker: Profile) -> Procedure[Profile]:
        attack = shot.attack
        if self.name not in attack.using or not self.offer(attack):
            return attacker
        text = f"{attacker} also moves up to {movement(attack.rules, attacker).full} m: {self.name}."
        yield Line(text, Tone.NOTE, audience=attacker.confidants)
        return attacker.using(FREE_FULL_MOVE, attack.round)


class Takedown(Talent):
    """A blow that is declared as one does no wounds.

    If it would have, the target tests Toughness or is stunned for a round, and in the new lines prone.
    """

    def offer(self, attack: Attack) -> str:
        return f"{self.name}: stun, not wound" if attack.weapon.melee else ""

    def _declared(self, shot: Shot) -> bool:
        return self.name in shot.attack.using and shot.attack.weapon.melee

    def idle(self, attack: Attack) -> bool:
        return self.name not in attack.using

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(fury_from=D10.sides + 1) if self._declared(shot) else pool

    def wounds_dealt(self, shot: Shot, target: Profile, wounds: int) -> int:
        return 0 if self._declared(shot) else wounds

    def afflict(self, shot: Shot, target: Profile, wounds: int) -> Procedure[Profile]:
        rules = shot.attack.rules
        through = (
            hit.damage + sum(term.value for term in protection(shot, target, hit.location))
            for hit in shot.landed
        )
        if not self._declared(shot) or max(through, default=0) <= 0:
            return target
        result, target = yield from resist(rules, target, Characteristic.T, self.term(0), "takedown", shot)
        if result.success:
            return target
        told = Line(f"{target} is stunned for 1 round.", Tone.BAD, audience=target.witnesses)
        target = yield from inflict(rules, target, Condition.STUNNED, told, 1)
        if rules.is_old:
            return target
        told = Line(f"{target} is knocked down.", Tone.BAD, audience=target.witnesses)
        return (yield from inflict(rules, target, Condition.PRONE, told))


class Disarm(Talent):
    """A full action of opposed Weapon Skill. A win makes the enemy drop a weapon, and 3 degrees take it."""

    def trains(self, way: str) -> bool:
        return way == "disarm"


class InescapableAttack(Talent):
    """(Melee) or (Ranged): a reaction is at -10 for each degree of the attack.

    It must be a single attack, a called shot, a charge or an all-out attack.
    """

    specialised = True

    def hinders(self, shot: Shot, purpose: str) -> Iterator[Term]:
        attack = shot.attack
        one_hit = attack.mode in {Mode.SINGLE, Mode.CALLED, Mode.CHARGE, Mode.ALL_OUT} and not attack.psychic
        if purpose == "reaction" and one_hit and self.suits(attack.weapon):
            yield self.term(-10 * shot.result.degrees)


class KillingStrike(Talent):
    """For a point of Fate spent first, this round's melee attacks allow no reaction.

    In Deathwatch it is only for all-out attacks.
    """

    def _fits(self, attack: Attack) -> bool:
        return attack.weapon.melee and (attack.rules.line != "dw" or attack.mode is Mode.ALL_OUT)

    def _paid(self, attack: Attack) -> bool:
        return bool(attack.attacker.used(self.name, attack.round))

    def offer(self, attack: Attack) -> str:
        able = self._fits(attack) and attack.attacker.fate and not self._paid(attack)
        return f"{self.name}: spend {attack.rules.numbers.fate_name}" if able else ""

    def idle(self, attack: Attack) -> bool:
        return self.name not in attack.using

    def before_attack(self, attack: Attack) -> Procedure[Attack]:
        if self.name not in attack.using or not self._fits(attack) or self._paid(attack):
            return attack
        who = yield from spend_point(attack.rules, attack.attacker, f"make a {self.name}")
        return attack.but(attacker=who.using(self.name, attack.round))

    def reactions_allowed(self, attack: Attack, tests: tuple[str, ...]) -> tuple[str, ...]:
        return () if self._fits(attack) and (self.name in attack.using or self._paid(attack)) else tests
