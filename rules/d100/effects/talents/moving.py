"""Talents for acting first, and for getting about."""

from collections.abc import Iterator

from rules.d100.actions.half_actions import HALF
from rules.d100.attack.declaration import Attack, Exchange, Mode, is_trained
from rules.d100.character.bonuses import Movement, bonus, movement, score_in_play
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.character.skills import why_cannot_try
from rules.d100.character.uses import FREE_HALF_MOVE
from rules.d100.checks.trial import passes_for, take_test_for
from rules.d100.editions import EDITIONS
from rules.d100.effects.effect import Talent
from rules.d100.effects.in_play import effects_of
from rules.d100.effects.talents.actions import plain_blow
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure, settled
from rules.story import Line, Term, Tone

AG, INT, PER = Characteristic.AG, Characteristic.INT, Characteristic.PER


class LightningReflexes(Talent):
    """Initiative takes the better of two dice.

    In the old lines it adds the Agility Bonus a second time, which Unnatural Agility does not multiply.
    """

    def initiative(self, rules: Ruleset, who: Profile) -> Iterator[Term]:
        if rules.is_old:
            yield self.term(score_in_play(rules, who, AG) // 10)

    def initiative_dice(self, rules: Ruleset, who: Profile, dice: int) -> int:
        return dice if rules.is_old else max(2, dice)


class Paranoia(Talent):
    """+2 to initiative."""

    perk = "+2 initiative"


class ConstantVigilance(Talent):
    """(Perception) or (Intelligence). Initiative uses that bonus for Agility's, and the better of two dice.

    If the sheet names neither, the higher is used.
    """

    specialised = True

    def initiative(self, rules: Ruleset, who: Profile) -> Iterator[Term]:
        if self is effects_of(rules, who).find(ConstantVigilance):  # two of them do not add up
            yield self.term(self.best_bonus(rules, who) - bonus(rules, who, AG))

    def initiative_dice(self, rules: Ruleset, who: Profile, dice: int) -> int:
        return max(2, dice)

    def best_bonus(self, rules: Ruleset, who: Profile) -> int:
        held = [each for each in effects_of(rules, who).all if isinstance(each, ConstantVigilance)]
        named = [each for each in (INT, PER) if any(one.covers(each, each.label) for one in held)]
        return max(bonus(rules, who, each) for each in named or (INT, PER))


class CombatSense(Talent):
    """Initiative uses the Perception Bonus in place of Agility's, if it is higher."""

    def initiative(self, rules: Ruleset, who: Profile) -> Iterator[Term]:
        vigilance = effects_of(rules, who).find(ConstantVigilance)
        usual = vigilance.best_bonus(rules, who) if vigilance else bonus(rules, who, AG)
        yield self.term(max(0, bonus(rules, who, PER) - usual))


class RapidReaction(Talent):
    """When they would be surprised, an Agility test cancels it."""

    def withstands(self, rules: Ruleset, who: Profile, harm: str) -> Procedure[tuple[bool, Profile]]:
        return passes_for(self, rules, who, AG) if harm == Condition.SURPRISED else settled((False, who))


class Sprint(Talent):
    """A full move gains the Agility Bonus in metres.

    They can also sprint, which is twice a run. Doing that two turns in a row costs 1 Fatigue.
    """

    comes_last = True

    def trains(self, way: str) -> bool:
        return way == "sprint"

    def movement(self, rules: Ruleset, who: Profile, move: Movement) -> Movement:
        mover = who.but(unnatural={}) if rules.numbers.unnatural_multiplies else who
        return move.but(full=move.full + bonus(rules, mover, AG))


class PreternaturalSpeed(Talent):
    """A charge goes twice as far."""

    lines = tuple(line for line in EDITIONS if line != "dw")
    comes_last = True

    def movement(self, rules: Ruleset, who: Profile, move: Movement) -> Movement:
        return move.but(charge=2 * move.charge)


class PreternaturalSpeedInDeathwatch(Talent):
    """Swift Attack and Lightning Attack are half actions. Tick it on a charge to strike as many blows.

    Each of them has the charge's bonus.
    """

    name = "Preternatural Speed"
    lines = ("dw",)

    def _blows_on_a_charge(self, attack: Attack) -> int:
        rules, numbers = attack.rules, attack.rules.numbers
        ways = {Mode.SWIFT: numbers.swift_blows, Mode.LIGHTNING: numbers.lightning_blows}
        trained = (count for mode, count in ways.items() if is_trained(rules, attack.attacker, mode))
        return max(trained, default=1) if attack.mode is Mode.CHARGE else 1

    def offer(self, attack: Attack) -> str:
        count = self._blows_on_a_charge(attack)
        return f"{self.name}: {count} blows on the charge" if count > 1 else ""

    def blows(self, attack: Attack, blows: list[Attack]) -> list[Attack]:
        more = self._blows_on_a_charge(attack) - 1 if self.name in attack.using else 0
        return [blows[0], *[plain_blow(attack)] * more, *blows[1:]] if more else blows

    def halves(self, rules: Ruleset, who: Profile, action: str, halves: int) -> int:
        return min(HALF, halves) if action in {Mode.SWIFT, Mode.LIGHTNING} else halves


class LeapUp(Talent):
    """Standing up is a free action."""

    def halves(self, rules: Ruleset, who: Profile, action: str, halves: int) -> int:
        return 0 if action == "stand" else halves


class Catfall(Talent):
    """A fall is shorter by the Agility Bonus in metres, and harmless if none are left.

    In Dark Heresy 1 that takes an Agility test, and counts for each degree of success, or at least once.
    """

    def breaks_fall(self, rules: Ruleset, who: Profile) -> Procedure[tuple[int, Profile]]:
        if rules.line != "dh1":
            return bonus(rules, who, AG), who
        result, who = yield from take_test_for(self, rules, who, AG, by_degrees=True)
        return result.success * max(1, result.degrees) * bonus(rules, who, AG), who


class AssassinStrike(Talent):
    """Tick it on a melee attack, once a round: an Acrobatics test gives a half move that draws no attack."""

    def offer(self, attack: Attack) -> str:
        who = attack.attacker
        barred = who.used(self.name, attack.round) or why_cannot_try(attack.rules, who, "Acrobatics")
        return f"{self.name}: test Acrobatics to slip away" if attack.weapon.melee and not barred else ""

    def after_attack(self, exchange: Exchange) -> Procedure[Exchange]:
        attack, who = exchange.shot.attack, exchange.attacker
        if not (self.name in attack.using and who.can_act and self.offer(attack)):
            return exchange
        passed, who = yield from passes_for(self, attack.rules, who, "Acrobatics")
        if passed:
            who = who.using(FREE_HALF_MOVE, attack.round)
            told = f"{who} slips away, and draws no attack"
            seen = Line(f"{told}.", Tone.GOOD, audience=who.witnesses)
            metres = movement(attack.rules, who).half
            yield Line(f"{told}: up to {metres} m.", Tone.GOOD, audience=who.confidants, otherwise=seen)
        return exchange.but(attacker=who.using(self.name, attack.round))
