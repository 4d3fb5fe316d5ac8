"""Spells and powers: one check, and a wound for each 2d6 of damage."""

from rules.dice import D100
from rules.ogres.attack import D20, Outcome
from rules.ogres.figure import Figure
from rules.ogres.harm import Stakes, strike
from rules.questions import Procedure, overrule, roll
from rules.record import Record, Refused
from rules.story import Line, Sum, Term, Tone, first_allowed

DICE_PER_WOUND, MOST_DAMAGE_DICE = 2, 100


class Spell(Record, frozen=True):
    name: str = "a spell"
    needs: int = 50  # a percentile chance, or the least that a d20 must show
    on_d20: bool = False
    damage_dice: int = 0

    def __post_init__(self) -> None:
        most = D20.sides if self.on_d20 else D100.sides
        if not 1 <= self.needs <= most:
            raise Refused(f"A spell's check on a d{most} needs a number from 1 to {most}.")
        if not 0 <= self.damage_dice <= MOST_DAMAGE_DICE:
            raise Refused(f"A spell's damage is from 0 to {MOST_DAMAGE_DICE} d6.")

    @property
    def wounds(self) -> int:
        return max(1, self.damage_dice // DICE_PER_WOUND) if self.damage_dice else 0

    @property
    def check(self) -> Sum:
        label, chance = (
            ("d20, at least", 5 * (21 - self.needs)) if self.on_d20 else ("d100, at most", self.needs)
        )
        return Sum((Term(label, self.needs, "ogres-spells"),), self.needs, chance)


class Casting(Record, frozen=True):
    caster: Figure
    spell: Spell
    targets: tuple[Figure, ...] = ()
    stakes: Stakes = Stakes()

    def __post_init__(self) -> None:
        if not self.targets and (self.spell.damage_dice or self.stakes.effect):
            raise Refused("Pick a target for the spell's damage or effect.")


def as_d20_target(chance: int) -> int:
    """The d20 target nearest to a percentile chance."""
    return min(D20.sides, 21 - round(chance / 5))


def cast(casting: Casting) -> Procedure[Outcome]:
    caster, spell = casting.caster, casting.spell
    thrown = yield from roll(
        "spell", caster, f"Cast {spell.name}", D20 if spell.on_d20 else D100, against=spell.check
    )
    passed = thrown.total >= spell.needs if spell.on_d20 else thrown.total <= spell.needs
    works = yield from overrule("result", "The spell", int(passed), labels=("fails", "works"))
    if works:
        told = Line(f"{caster} casts {spell.name}.", Tone.GOOD, thrown)
    else:
        told = Line(
            f"{caster} fails to cast {spell.name}. The GM resolves it from the book.", Tone.NOTE, thrown
        )
    yield first_allowed(told.but(sum=spell.check, audience=caster.audience), told)
    struck = []
    for target in casting.targets if works else ():
        struck.append((yield from strike(target, spell.wounds, casting.stakes)))
    return Outcome(tuple(struck))
