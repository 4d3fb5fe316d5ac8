"""An attack by one figure, or by a whole horde at once."""

from collections.abc import Sequence

from rules.dice import Dice
from rules.ogres.figure import Figure
from rules.ogres.harm import Stakes, strike
from rules.questions import Procedure, overrule, roll
from rules.record import Record, Refused
from rules.story import Line, Sum, Term, Tone, both, counted, first_allowed

D20 = Dice(1, 20)
SUCCESS = 20
MISS, HIT, CRITICAL = range(3)
RESULTS = ("misses", "hits", "critically hits")
RULE = "ogres-attacks"


class Attack(Record, frozen=True):
    attackers: tuple[Figure, ...]
    targets: tuple[Figure, ...]
    stakes: Stakes = Stakes()
    modifier: int = 0
    reason: str = ""

    def __post_init__(self) -> None:
        if not self.targets:
            raise Refused("Pick a target.")
        if len(self.targets) > len(self.attackers):
            raise Refused(f"{self.name} can attack at most {counted(len(self.attackers), 'target')}.")

    @property
    def name(self) -> str:
        return self.attackers[0].horde or str(self.attackers[0])

    def bonus(self, target: Figure | None) -> Sum:
        """What is added to the d20. With no target, only the part that the attacker knows."""
        terms = [Term("Attack bonus", self.attackers[0].stats.attack_bonus, RULE)]
        terms += [Term(self.reason or "modifier", self.modifier)] if self.modifier else []
        terms += [Term("target's AC", target.stats.ac, RULE)] if target else []
        total = sum(term.value for term in terms)
        return Sum(tuple(terms), total, max(5, chance_with(total)) if target else None)

    def next_target(self, place: int, now: Sequence[Figure]) -> Figure | None:
        """Mooks take the targets in turn, and pass over one who has fallen to this rush."""
        left = [each for each, was in zip(now, self.targets, strict=True) if each.state is was.state]
        return left[place % len(left)] if left else None


class Outcome(Record, frozen=True):
    figures: tuple[Figure, ...]  # everyone whom it changed


def chance_with(bonus: int) -> int:
    """Per cent, that a d20 and this bonus make 20."""
    return min(100, max(0, 5 * (bonus + 1)))


def with_die(face: int, bonus: Sum) -> Sum:
    return Sum((Term("d20", face), *(term for term in bonus.terms if term.value)), face + bonus.total)


def result_of(face: int, bonus: Sum) -> int:
    return CRITICAL if face == D20.sides else HIT if face + bonus.total >= SUCCESS else MISS


def attack(declared: Attack) -> Procedure[Outcome]:
    return _horde(declared) if declared.attackers[0].horde else _single(declared)


def _single(declared: Attack) -> Procedure[Outcome]:
    attacker, target = declared.attackers[0], declared.targets[0]
    bonus = declared.bonus(target)
    shown = declared.bonus(None) if target.secret and not attacker.secret else bonus
    thrown = yield from roll("attack", attacker, f"Attack {target}", D20, against=shown)
    result = yield from overrule("result", "The attack", result_of(thrown.total, bonus), labels=RESULTS)
    told = Line(f"{attacker} {RESULTS[result]} {target}.", Tone.GOOD if result else Tone.PLAIN, thrown)
    audience = both(attacker.audience, target.audience)
    yield first_allowed(told.but(sum=with_die(thrown.total, bonus), audience=audience), told)
    if result != MISS:
        attacker, target = yield from land_hit(attacker, target, result, declared.stakes)
    return Outcome((attacker, target))


def _horde(declared: Attack) -> Procedure[Outcome]:
    dice = Dice(len(declared.attackers), D20.sides)
    thrown = yield from roll("attack", declared.attackers[0], f"{declared.name}: one d20 each", dice)
    yield Line(f"{declared.name}: {counted(dice.count, 'attack')}.", dice=thrown)
    now = {each.key: each for each in (*declared.attackers, *declared.targets)}
    misses = 0
    for place, (mook, face) in enumerate(zip(declared.attackers, thrown.faces, strict=True)):
        target = declared.next_target(place, [now[each.key] for each in declared.targets])
        if target is None:
            yield Line(f"No target is left for the other {dice.count - place}.", Tone.NOTE)
            break
        result = result_of(face, declared.bonus(target))
        misses += result == MISS
        if result != MISS:
            yield Line(f"{mook} {RESULTS[result]} {target} with {face}.")
            now[mook.key], now[target.key] = yield from land_hit(mook, target, result, declared.stakes)
    if misses:
        yield Line(f"{counted(misses, 'attack')} missed.")
    return Outcome(tuple(now.values()))


def land_hit(
    attacker: Figure, target: Figure, result: int, stakes: Stakes
) -> Procedure[tuple[Figure, Figure]]:
    target = yield from strike(target, attacker.next_wounds + (result == CRITICAL), stakes)
    return attacker.but(hits=attacker.hits + 1), target
