"""Using a psychic power: how hard to draw on it, its test, any phenomena, and then its effect."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from rules.d100.actions.half_actions import after_acting, overspending
from rules.d100.actions.upkeep import brave_the_flames
from rules.d100.attack.declaration import Attack, Mode, Shot
from rules.d100.attack.landing import reach
from rules.d100.attack.to_hit import hits_scored, why_cannot_act
from rules.d100.character.bonuses import bonus
from rules.d100.character.gear import Power
from rules.d100.character.profile import Amount, Characteristic, Profile
from rules.d100.character.uses import ATTACK
from rules.d100.checks.plain import Adjusted
from rules.d100.checks.trial import Result, Trial, prepare, spend_point, take_test
from rules.d100.editions import PsychicStyle
from rules.d100.effects.effect import Effect
from rules.d100.effects.in_play import effects_of, hits_several, reminders
from rules.d100.ruleset import Moment, Ruleset
from rules.dice import D100, Dice
from rules.questions import NO, YES, Option, Procedure, agree, choose, overrule, roll
from rules.record import Record, Refused
from rules.roll_table import RollTable
from rules.story import Line, Sum, Term, Tone, counted, first_allowed

RULE = "psychic_tests"
OMINOUS_FACE = 9


class Level(StrEnum):
    FETTERED = "fettered"
    UNFETTERED = "unfettered"
    PUSHED = "pushed"


class Risk(StrEnum):
    NEVER = "no phenomena"
    DOUBLES = "phenomena on doubles"
    ALL_BUT_DOUBLES = "phenomena except on doubles"
    ALWAYS = "always phenomena"
    A_NINE = "phenomena on any 9"

    def comes_true(self, faces: tuple[int, ...]) -> bool:
        doubles = faces[0] // 10 % 10 == faces[0] % 10  # 100 is read as 00
        return {
            Risk.NEVER: False,
            Risk.DOUBLES: doubles,
            Risk.ALL_BUT_DOUBLES: not doubles,
            Risk.ALWAYS: True,
            Risk.A_NINE: OMINOUS_FACE in faces,
        }[self]


class Strength(Record, frozen=True):
    """The points of psy rating that are used, and how."""

    style: PsychicStyle
    level: Level
    rating: int

    @property
    def key(self) -> str:
        return f"{self.level}-{self.rating}"

    @property
    def label(self) -> str:
        if self.style is PsychicStyle.THRESHOLD:
            return str(self.dice)
        if self.style is PsychicStyle.HELD_OR_PUSHED and self.level is Level.UNFETTERED:
            return f"Rating {self.rating}"
        if self.level is Level.PUSHED:
            return f"Push to {self.rating}"
        return f"{self.level.capitalize()} {self.rating}"

    @property
    def dice(self) -> Dice:
        """What is thrown against a threshold."""
        return Dice(self.rating, 10)

    @property
    def risk(self) -> Risk:
        if self.style is PsychicStyle.THRESHOLD:
            return Risk.A_NINE
        if self.level is Level.PUSHED:
            return Risk.ALWAYS if self.style is PsychicStyle.FETTERED else Risk.ALL_BUT_DOUBLES
        return Risk.NEVER if self.level is Level.FETTERED else Risk.DOUBLES

    def term(self, rules: Ruleset, who: Profile) -> Term:
        """What it does to a d100 test."""
        each, held_back = rules.numbers.psy_per_point, who.psy_rating - self.rating
        if self.style is PsychicStyle.FETTERED:
            return Term("psy rating", self.rating * each, RULE)
        return Term("held back" if held_back > 0 else "pushed", held_back * each, RULE)


def full_strength(rules: Ruleset, who: Profile) -> Strength:
    return Strength(rules.numbers.psychic_style, Level.UNFETTERED, who.psy_rating)


def strengths(rules: Ruleset, who: Profile) -> list[Strength]:
    """Every choice, weakest first."""
    full, rating = full_strength(rules, who), who.psy_rating
    if not rating:
        return []
    lesser = [full.but(rating=used) for used in range(1, rating)]
    pushed = [
        full.but(level=Level.PUSHED, rating=rating + more) for more in range(1, rules.numbers.most_pushed + 1)
    ]
    match full.style:
        case PsychicStyle.HELD_OR_PUSHED:
            return [*lesser, full, *pushed]
        case PsychicStyle.FETTERED:
            return [full.but(level=Level.FETTERED, rating=(rating + 1) // 2), full, *pushed]
        case PsychicStyle.THRESHOLD:
            return [*lesser, full]


class Focus(Adjusted, frozen=True, kw_only=True):
    """A power as it is declared."""

    rules: Ruleset
    psyker: Profile
    power: Power
    strength: Strength
    target: Profile | None = None
    caught: tuple[Profile, ...] = ()  # beside the target
    bystanders: tuple[Profile, ...] = ()  # on a board, whom else it could reach
    phenomena: RollTable | None = None
    round: Amount = 0

    @property
    def by_threshold(self) -> bool:
        return self.strength.style is PsychicStyle.THRESHOLD


def focus_trial(focus: Focus) -> Trial:
    """The sum to roll under or, with a threshold, to reach. What the rules forbid is refused here."""
    rules, who, power = focus.rules, focus.psyker, focus.power
    if reason := why_cannot_act(who):
        raise Refused(reason)
    if focus.strength not in strengths(rules, who):
        raise Refused(f"{who} has a psy rating of {who.psy_rating}, which does not allow that.")
    if focus.caught and not focus.target:
        raise Refused("Pick a target, for the others to be caught beside.")
    for each in (focus.target, *focus.caught):
        if each and not each.targetable:
            raise Refused(f"{each} is out of the fight, and cannot be targeted.")
    terms = [Term("difficulty", power.difficulty, RULE), focus.strength.term(rules, who)]
    if focus.by_threshold:
        prepare(rules, who, Characteristic.WP, purposes=("power",))  # an effect may forbid any power
        return _threshold_trial(focus)
    return prepare(rules, who, power.test, [*terms, *focus.adjustments(rules)], purposes=("power",))


def power_warnings(focus: Focus) -> Iterator[Line]:
    numbers = focus.rules.numbers
    yield from overspending(numbers, focus.psyker, focus.round, numbers.power_halves)
    yield from reminders(effects_of(focus.rules, focus.psyker), focus.psyker, Moment.POWER)


def use_power(focus: Focus) -> Procedure[list[Profile]]:
    """Returns everyone whom it changed."""
    rules, who, power, trial = focus.rules, focus.psyker, focus.power, focus_trial(focus)
    yield from power_warnings(focus)
    who = yield from brave_the_flames(rules, who, focus.round)
    if not who.can_act:
        return [who]
    who = after_acting(who, focus.round, rules.numbers.power_halves)
    focus = focus.but(psyker=who)
    yield Line(f"{focus.strength.label}: {focus.strength.risk}.", audience=who.onlookers)
    result = None
    if focus.by_threshold:
        works, faces, who = yield from _reach_threshold(focus, trial)
    else:
        who = yield from focus.paid_for(rules, who)
        result, who = yield from take_test(rules, who, trial)
        works, faces = result.success, (result.roll,)
    if works:
        yield first_allowed(
            Line(f"{power.name} works. {power.effect}".strip(), Tone.GOOD, audience=who.onlookers),
            Line(f"{power.name} works.", Tone.GOOD, audience=who.witnesses),
        )
    else:
        yield Line(f"{power.name} fails.", Tone.BAD, audience=who.witnesses)
    who = yield from _phenomena(focus.but(psyker=who), faces)
    if who.dead:
        return [who]

    if (attack := as_attack(focus.but(psyker=who))) is None:
        if works and power.weapon:
            text = f"With no target, its {power.weapon.damage} damage is left to the GM."
            yield Line(text, Tone.NOTE, audience=who.confidants)
        return [who]
    struck = (yield from _harm(attack, trial, result)) if works else []
    who = next((each for each in struck[1:] if each.id == who.id), who)  # caught in their own blast
    return [who.using(ATTACK, focus.round), *(each for each in struck if each is not who)]


def as_attack(focus: Focus) -> Attack | None:
    """A power that harms, and has a target."""
    weapon, target = focus.power.weapon, focus.target
    if weapon is None or target is None:
        return None
    return Attack(
        rules=focus.rules,
        attacker=focus.psyker,
        weapon=weapon.but(ammo=None),
        target=target,
        caught=focus.caught,
        bystanders=focus.bystanders,
        rolls_blind=focus.psyker.is_pc and focus.psyker.position is not None,
        mode=Mode.FULL if weapon.rate.full else Mode.SEMI if weapon.rate.semi else Mode.SINGLE,
        cover=target.cover,
        uncovered=target.uncovered,
        psychic=True,
        keeps_secrets=True,
        rating_used=focus.strength.rating,
        round=focus.round,
    )


def catches_several(rules: Ruleset, who: Profile, power: Power) -> bool:
    """Whether it has a blast or a spray."""
    weapon = power.weapon
    return weapon is not None and hits_several(Attack(rules=rules, attacker=who, weapon=weapon, target=who))


def _threshold_trial(focus: Focus) -> Trial:
    if focus.fate_bonus:
        raise Refused(f"{focus.rules.numbers.fate_name} can re-roll these dice, but cannot add to them.")
    dice, willpower = focus.strength.dice, bonus(focus.rules, focus.psyker, Characteristic.WP)
    needed = Sum.of(
        Term("threshold", focus.power.threshold, RULE),
        Term("WPB", -willpower, RULE),
        Term(focus.reason or "modifier", -focus.modifier),
    )
    chance = _chance_to_reach(dice, needed.total)
    return Trial(f"{dice}, to reach", Characteristic.WP, needed.but(chance=chance))


def _chance_to_reach(dice: Dice, needed: int) -> int:
    ways = Counter({0: 1})
    for _ in range(dice.count):
        before, ways = ways, Counter()
        for total, count in before.items():
            ways.update({total + face: count for face in range(1, dice.sides + 1)})
    return 100 * sum(count for total, count in ways.items() if total >= needed) // ways.total()


def _reach_threshold(focus: Focus, trial: Trial) -> Procedure[tuple[bool, tuple[int, ...], Profile]]:
    """Whether it works, the dice that stand, and the psyker after any Fate."""
    who, fate = focus.psyker, focus.rules.numbers.fate_name
    works, faces = yield from _throw(focus, trial)
    if works or not who.fate:
        return works, faces, who
    again = Option(YES, "Re-roll", f"{who.fate} {fate} left", focus.strength.dice, fate=True)
    if (yield from agree("reroll", who, f"Spend {fate} to re-roll?", again, Option(NO, "Let it stand"))):
        who = yield from spend_point(focus.rules, who, "re-roll")
        works, faces = yield from _throw(focus, trial)
    return works, faces, who


def _throw(focus: Focus, trial: Trial) -> Procedure[tuple[bool, tuple[int, ...]]]:
    who = focus.psyker
    thrown = yield from roll("test", who, trial.label, focus.strength.dice, against=trial.sum)
    reached = thrown.total >= trial.sum.total
    works = yield from overrule("test.result", f"{who}, the power", int(reached), labels=("fails", "passes"))
    text, tone = f"{who} rolls {thrown.total}", Tone.GOOD if works else Tone.BAD
    yield first_allowed(
        Line(f"{text}, and needs {trial.sum.total}.", tone, thrown, trial.sum, audience=who.confidants),
        Line(f"{text}.", tone, thrown, audience=who.onlookers),
    )
    return bool(works), thrown.faces


def _phenomena(focus: Focus, faces: tuple[int, ...]) -> Procedure[Profile]:
    """They follow the dice that stand, pass or fail."""
    who, due = focus.psyker, focus.strength.risk.comes_true(faces)
    if not (yield from overrule("phenomena", "Psychic phenomena", int(due), labels=("none", "they happen"))):
        return who
    for each in effects_of(focus.rules, who).at(Effect.stops_phenomena):
        stopped, who = yield from each.stops_phenomena(focus.rules, who)
        if stopped:
            return who
    yield from _roll_phenomena(focus)
    return who


def _roll_phenomena(focus: Focus) -> Procedure[None]:
    who = focus.psyker
    more = effects_of(focus.rules, who).changes(
        Effect.phenomena_rolls, 1, lambda each, rolls: each.phenomena_rolls(rolls)
    )
    rolls = 1 + sum(term.value for term in more)
    for term in more:
        yield Line(f"{term.label}: {who} picks from {rolls} rolls.", Tone.NOTE, audience=who.confidants)
    if focus.phenomena is None:
        yield Line("Psychic phenomena! The GM rules on what happens.", Tone.GRAVE, audience=who.witnesses)
        return
    yield Line("Psychic phenomena!", Tone.GRAVE, audience=who.witnesses)
    table, results = focus.phenomena, []
    for _ in range(rolls):
        thrown = yield from roll("phenomena", who, table.name, table.thrown_with)
        results.append(table.result(thrown, audience=who.witnesses))
    options = (Option(str(at), f"Roll {at}", line.text) for at, line in enumerate(results, 1))
    picked = yield from choose("phenomenon", who, "Which happens?", *options, passive="1")
    yield results[int(picked) - 1]


def _harm(attack: Attack, trial: Trial, result: Result | None) -> Procedure[list[Profile]]:
    """The test stands in for an attack's. A threshold has no d100, so one is thrown for the location."""
    rules, who = attack.rules, attack.attacker
    if result is None:
        thrown = yield from roll("location", who, "Where it hits", D100)
        yield Line("Where it hits.", dice=thrown, audience=who.onlookers)
        trial = prepare(rules, who, Characteristic.WP)
        result = Result(trial.sum.total, thrown.total, success=True, degrees=rules.numbers.fewest_degrees)
    hits = yield from overrule("hits", f"Hits on {attack.target}", hits_scored(Shot(attack, result)), most=40)
    yield Line(f"{counted(hits, 'hit')}.", audience=attack.witnesses)
    struck = yield from reach(Shot(attack, result), trial, hits)
    return [each.who for each in struck]
