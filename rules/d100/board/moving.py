"""A move on the board, by one combatant or by a squad that keeps its shape."""

from collections.abc import Sequence
from enum import StrEnum

from rules.d100.actions.half_actions import FULL, HALF, after_acting, halves_for, overspending
from rules.d100.board.geometry import Point, at, away, distance, toward
from rules.d100.board.layout import Board, arm_length
from rules.d100.character.bonuses import movement
from rules.d100.character.profile import Profile
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.record import Record, Refused
from rules.story import Line, Tone


class Pace(StrEnum):
    HALF = "half"
    FULL = "full"

    @property
    def halves(self) -> int:
        return HALF if self is Pace.HALF else FULL

    def metres(self, rules: Ruleset, who: Profile) -> int:
        allowed: int = getattr(movement(rules, who), self.value)
        return allowed


class Stride(Record, frozen=True):
    who: Profile
    to: Point

    @property
    def metres(self) -> float:
        return distance(place_of(self.who), self.to)


class Move(Record, frozen=True):
    rules: Ruleset
    board: Board
    name: str  # of the squad, or of the one who moves
    strides: tuple[Stride, ...]
    pace: Pace
    round: int = 0


def place_of(who: Profile) -> Point:
    if who.position is None:
        raise Refused(f"{who} is not on the board.")
    return who.position


def together(movers: Sequence[Profile], leader: Profile, to: Point) -> tuple[Stride, ...]:
    """The leader goes there, and the rest go the same way and as far."""
    east, south = to.x - place_of(leader).x, to.y - place_of(leader).y
    return tuple(Stride(who, at(place_of(who).x + east, place_of(who).y + south)) for who in movers)


def closing_in(movers: Sequence[Profile], foe: Profile, metres: float) -> tuple[Stride, ...]:
    """Each goes straight for the foe, and stops at arm's length."""
    goal = place_of(foe)
    return tuple(Stride(who, toward(place_of(who), goal, metres, arm_length(who, foe))) for who in movers)


def backing_off(board: Board, movers: Sequence[Profile], foe: Profile, metres: float) -> tuple[Stride, ...]:
    """Straight away from the foe, for the nearest of them, and no further than the board's edge."""
    nearest = min(movers, key=lambda who: distance(place_of(who), place_of(foe)))
    strides = together(movers, nearest, away(place_of(nearest), place_of(foe), metres))
    return tuple(each.but(to=board.bounds.nearest(each.to)) for each in strides)


def pace_for(rules: Ruleset, strides: Sequence[Stride]) -> Pace:
    """The least that gets them all there."""
    near = all(each.metres <= Pace.HALF.metres(rules, each.who) for each in strides)
    return Pace.HALF if near else Pace.FULL


def move(setup: Move) -> Procedure[list[Profile]]:
    rules, pace, moved = setup.rules, setup.pace, []
    for stride in setup.strides:
        who, allowed = stride.who, pace.metres(rules, stride.who)
        after = setup.board.moved(who, stride.to)
        cover = f", into cover {after.cover}" if after.cover else ", out of cover" if who.cover else ""
        yield Line(f"{who} moves {stride.metres:g} m{cover}.", audience=who.witnesses)
        if stride.metres > allowed:
            text = f"That is too far: a {pace} move takes {who} {allowed} m."
            yield Line(text, Tone.NOTE, audience=who.confidants)
        halves = halves_for(rules, who, "move", pace.halves)
        if setup.round:
            yield from overspending(rules.numbers, who, setup.round, halves)
        moved.append(after_acting(after, setup.round, halves))
    return moved
