"""Fear: which Willpower tests a character owes, and taking one."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.d100.character.profile import Characteristic, Name, Profile
from rules.d100.checks.trial import Result, Trial, bare_pass, prepare, take_test
from rules.d100.effects.in_play import immunity
from rules.d100.harm.conditions import avert
from rules.d100.house_rules import Switch
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.record import Record
from rules.story import Line, Term, Tone, counted

RATINGS = (1, 2, 3, 4)
Rating = Annotated[int, Meta(ge=0, le=RATINGS[-1])]


class Creature(Record, frozen=True):
    kind: Name
    fear: Rating

    @classmethod
    def of(cls, who: Profile) -> "Creature":
        return cls(who.creature or who.name, who.fear)


class Fright(Record, frozen=True):
    """One test that is owed, and the kinds that taking it faces."""

    cause: Creature
    faces: tuple[Name, ...]


class Facing(Record, frozen=True):
    rules: Ruleset
    character: Profile
    fright: Fright
    sight: str  # what the players know the cause as


def frights(rules: Ruleset, creatures: Iterable[Creature], faced: Iterable[str]) -> list[Fright]:
    """One test for each kind not yet faced, the worst first. Numbers add nothing.

    Without the house rule, one test against the worst does for all the new kinds in view.
    """
    known = {kind.casefold() for kind in faced}
    new: dict[str, Creature] = {}
    for creature in sorted(creatures, key=lambda each: -each.fear):
        if creature.fear and creature.kind.casefold() not in known:
            new.setdefault(creature.kind.casefold(), creature)
    kinds = list(new.values())
    if kinds and not rules.uses(Switch.FEAR_ONCE):
        return [Fright(kinds[0], tuple(each.kind for each in kinds))]
    return [Fright(each, (each.kind,)) for each in kinds]


def frights_of(rules: Ruleset, who: Profile, creatures: Iterable[Creature]) -> list[Fright]:
    """Whoever is immune to Fear owes none."""
    return [] if immunity(rules, who, "fear") else frights(rules, creatures, who.fears_faced)


def fear_trial(
    rules: Ruleset, who: Profile, rating: int, modifiers: Iterable[Term] = (), purposes: tuple[str, ...] = ()
) -> Trial:
    penalty = Term(f"Fear {rating}", (rating - 1) * rules.numbers.per_fear, "fear")
    return prepare(rules, who, Characteristic.WP, [penalty, *modifiers], purposes=("fear", *purposes))


def say_how_degrees_count(rules: Ruleset) -> Procedure[None]:
    if rules.as_dark_heresy_2 is not rules:
        yield Line("Fear counts degrees as Dark Heresy 2 does.", Tone.NOTE)


def resist_fear(
    rules: Ruleset, who: Profile, trial: Trial, kind: str = "test"
) -> Procedure[tuple[Result, Profile]]:
    """Fate may re-roll a failure. One that stands is left, with its degrees, for the GM to rule on."""
    averted, who = yield from avert(rules, who, "fear")
    if averted:
        return bare_pass(rules.as_dark_heresy_2, trial), who
    result, who = yield from take_test(
        rules.as_dark_heresy_2, who, trial, kind, degree_matters=lambda _: False, last_step=True
    )
    if not result.success:
        degrees = counted(result.degrees, "degree")
        yield Line(f"Fear takes {who}, with {degrees} of failure. The GM rules on what follows.", Tone.GRAVE)
    return result, who


def face(
    rules: Ruleset, who: Profile, fright: Fright, kind: str = "test"
) -> Procedure[tuple[Result, Profile]]:
    """Pass or fail, what has been faced asks nothing more in this encounter."""
    yield from say_how_degrees_count(rules)
    result, who = yield from resist_fear(rules, who, fear_trial(rules, who, fright.cause.fear), kind)
    return result, having_faced(who, fright)


def face_in_a_fight(setup: Facing) -> Procedure[tuple[Result, Profile]]:
    """Its roll is of a kind of its own, so that its screen can offer the GM a waiver."""
    return face(setup.rules, setup.character, setup.fright, "fear")


def having_faced(who: Profile, fright: Fright) -> Profile:
    return who.but(fears_faced=tuple(dict.fromkeys((*who.fears_faced, *fright.faces))))
