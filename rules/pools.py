"""Handfuls of d6, as miniatures games throw them. People may give the faces, or just count the successes."""

from fractions import Fraction

from rules.dice import Dice, Thrown
from rules.questions import Answer, How, Procedure, Roll, Someone
from rules.record import Record, Refused

SIDES = 6
LEAST_NEEDED = 2  # a 1 always fails
MOST_DICE = 1000


class Pool(Roll, frozen=True):
    """Each die succeeds on `needs` or more. `watch` is a face, 6 or 1, that a rule needs counted."""

    needs: int = SIDES
    watch: int = 0

    @property
    def asks_for_watched(self) -> bool:
        """On a 6+ every success is a 6, and on a 2+ every failure is a 1."""
        return (self.watch == SIDES and self.needs < SIDES) or (self.watch == 1 and self.needs > 2)

    def counted(self, successes: int, watched: int, by: str) -> Answer:
        """A count holds only for this very roll, so it is stored with it."""
        return Answer((self.dice.count, self.needs, self.watch, successes, watched), How.COUNTED, by)

    def read(self, answer: Answer) -> Thrown:
        if answer.how is not How.COUNTED:
            return Roll.read(self, answer)
        match answer.value:
            case (int(count), int(needs), int(watch), int(successes), int(watched)):
                if (count, needs, watch) == (self.dice.count, self.needs, self.watch):
                    return Thrown(self._stand_ins(successes, watched), SIDES, typed=True, counted=True)
        raise Refused("That count was for another roll.")

    def _stand_ins(self, successes: int, watched: int) -> tuple[int, ...]:
        """Faces that every rule will read as that count."""
        failures = self.dice.count - successes
        if successes < 0 or failures < 0:
            raise Refused(f"{self.dice} cannot give {successes} successes: give 0 to {self.dice.count}.")
        watched = watched if self.asks_for_watched else 0
        sixes, ones = (watched, 0) if self.watch == SIDES else (0, watched)
        if watched < 0 or sixes > successes or ones > failures:
            most, noun = (successes, "successes") if self.watch == SIDES else (failures, "failures")
            raise Refused(f"The {self.watch}s are among the {noun}: give 0 to {most}, not {watched}.")
        passed = (SIDES,) * sixes + (self.needs,) * (successes - sixes)
        return passed + (self.needs - 1,) * (failures - ones) + (1,) * ones


class Successes(Record, frozen=True):
    thrown: Thrown
    needs: int

    @property
    def passed(self) -> int:
        return sum(face >= self.needs for face in self.thrown.faces)

    @property
    def failed(self) -> int:
        return len(self.thrown.faces) - self.passed

    def showing(self, face: int) -> int:
        """Trust this only for the face that the roll watched."""
        return self.thrown.faces.count(face)


def chance_of(needs: int) -> Fraction:
    """That one die of a pool succeeds."""
    return Fraction(max(0, SIDES + 1 - max(LEAST_NEEDED, needs)), SIDES)


def roll_pool(
    kind: str, who: Someone, prompt: str, count: int, needs: int, *, watch: int = 0, automatic: bool = False
) -> Procedure[Successes]:
    """Nothing is asked for no dice, or for a roll that no die can make."""
    if count > MOST_DICE:
        raise Refused(f"That is {count} dice, and a volley is at most {MOST_DICE}.")
    if count == 0 or needs > SIDES:
        return Successes(Thrown((1,) * count, SIDES, counted=True), needs)
    question = Pool(
        kind, prompt, who.seat, str(who), Dice(count, SIDES), None, automatic, max(LEAST_NEEDED, needs), watch
    )
    thrown: Thrown = yield question
    return Successes(thrown, question.needs)
