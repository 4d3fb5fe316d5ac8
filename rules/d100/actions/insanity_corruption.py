"""Gaining Insanity or Corruption."""

from dataclasses import dataclass
from typing import Literal

from rules.d100.actions.scene import Changed, Method, Scene
from rules.d100.effects.effect import Effect
from rules.d100.effects.in_play import effects_of, immunity
from rules.d100.harm.conditions import withstand
from rules.dice import Formula
from rules.questions import overrule, roll
from rules.record import Refused
from rules.roll_table import roll_on
from rules.story import Line, Sum, Term, Tone

MOST_POINTS = 100


def read_points(text: str) -> Formula:
    try:
        formula = Formula.read(text)
    except Refused:
        raise Refused(f"“{text[:40]}” cannot be read. Give a number, or dice such as 1d10+2.") from None
    if formula.dice.count * formula.dice.sides + formula.modifier < 1:
        raise Refused("Give at least 1 point. To take points away, edit the sheet.")
    return formula


@dataclass(frozen=True)
class GainPoints(Method):
    """A number or dice, and then any roll on the GM's table."""

    has_test, throws = False, True

    track: Literal["insanity", "corruption"]

    def trial(self, scene: Scene) -> None:
        read_points(scene.points)

    def play(self, scene: Scene) -> Changed:
        who, name, formula = scene.actor, self.track.capitalize(), read_points(scene.points)
        withstood, who = yield from withstand(scene.rules, who, self.track)
        if withstood:
            return [who]
        thrown = yield from roll("points", who, f"{name} gained", formula.dice)
        rules, points = scene.rules, max(0, thrown.total + formula.modifier)
        changes = effects_of(rules, who).changes(
            Effect.points_gained, points, lambda each, now: each.points_gained(rules, who, self.track, now)
        )
        if effect := immunity(rules, who, self.track):
            changes = [effect.term(-points)]
        whole = Sum.of(Term(name, points), *changes)
        if changes:
            yield Line(f"{name} for {who}.", sum=whole, audience=who.confidants)
        gained = yield from overrule("points", f"{name} for {who}", whole.total)
        total = min(MOST_POINTS, getattr(who, self.track) + gained)
        dice = thrown if thrown.faces else None
        yield Line(f"{who} gains {gained} {name}, and has {total}.", Tone.BAD, dice, audience=who.onlookers)
        if total == MOST_POINTS:
            yield Line(
                f"{name} can go no higher: the GM says what follows.", Tone.GRAVE, audience=who.onlookers
            )
        if scene.table:
            yield from roll_on(scene.table, who, "table", audience=who.onlookers)
        return [who.but(**{self.track: total})]
