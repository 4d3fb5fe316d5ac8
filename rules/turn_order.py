"""Whose turn it is. Nobody gains or loses a turn when others join, leave or change their initiative."""

from collections.abc import Sequence

from rules.record import Record


class Place(Record, frozen=True):
    """One step of the order: a combatant, or a group that acts as one."""

    key: str
    able: bool = True
    hidden: bool = False
    sits_out: bool = False  # has no turn in this round, but will in the next


class Turn(Record, frozen=True):
    """Round 0 is before initiative."""

    round: int = 0
    acting: str | None = None
    done: tuple[str, ...] = ()

    def now(self, order: Sequence[Place]) -> "Turn":
        """The turn as it stands: if whoever was acting has gone, the next in order has it."""
        able = [place.key for place in order if place.able]
        playing = [place.key for place in order if place.able and not place.sits_out]
        if self.round == 0 or self.acting in playing:
            return self
        to_come = [key for key in playing if key not in self.done]
        if to_come or not able:
            # Whoever fell in their own turn has had it, even if they get up again.
            done = (*self.done, self.acting) if self.acting else self.done
            return Turn(self.round, to_come[0] if to_come else None, done)
        return Turn(self.round + 1, able[0])

    def next(self, order: Sequence[Place]) -> "Turn":
        turn = self.now(order)
        return Turn(turn.round, None, (*turn.done, turn.acting)).now(order) if turn.acting else turn

    def joined_by(self, newcomers: Sequence[str], order: Sequence[Place]) -> "Turn":
        """Newcomers whose place has already gone by wait for the next round."""
        turn = self.now([place for place in order if place.key not in newcomers])
        keys = [place.key for place in order]
        passed = keys[: keys.index(turn.acting)] if turn.acting in keys else []
        # They go in front, because the players' marker may be resting on the last to have acted.
        return turn.but(done=(*(key for key in passed if key in newcomers), *turn.done)).now(order)

    def as_players_see_it(self, order: Sequence[Place]) -> "Turn":
        """While someone hidden acts, the marker rests where it last was."""
        turn = self.now(order)
        seen = [place.key for place in order if place.able and not (place.hidden or place.sits_out)]
        if turn.round == 0 or turn.acting in seen:
            return Turn(turn.round, turn.acting)
        unseen = {place.key for place in order if place.hidden}
        if earlier := [key for key in turn.done if key not in unseen and key in {each.key for each in order}]:
            return Turn(turn.round, earlier[-1])
        if turn.round > 1 and seen:
            return Turn(turn.round - 1, seen[-1])
        return Turn(turn.round, seen[0] if seen else None)
