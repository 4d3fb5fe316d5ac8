"""An open action, replayed: its answers so far, and the site's dice."""

import secrets
import zlib
from dataclasses import dataclass
from typing import Any

import msgspec

from campaign.play.models import Action
from campaign.play.wizard import WIZARDS
from rules.dice import Dice
from rules.ids import Key
from rules.questions import Answer, Checklist, Choice, How, Roll
from rules.record import Record, to_data
from rules.replay import Asked, Progress, run, stored


class Given(Record, frozen=True):
    key: str
    seat: Key
    answer: Answer


@dataclass(frozen=True)
class TypedDice:
    """Faces typed ahead, for the roll that follows a choice or opens an action."""

    text: str
    by: str
    after: str = ""  # the key of that choice


def throw(dice: Dice) -> tuple[int, ...]:
    return tuple(secrets.randbelow(dice.sides) + 1 for _ in range(dice.count))


def mark(asked: Asked) -> str:
    """A form carries this, so that an answer to an older question in the same place is refused."""
    question = asked.question
    keys = [option.key for option in question.options] if isinstance(question, Choice | Checklist) else []
    dice = (question.dice, getattr(question, "needs", 0)) if isinstance(question, Roll) else ""
    return f"{zlib.crc32(f'{asked.key} {question.seat} {dice} {keys}'.encode()):x}"


class Sitting:
    def __init__(self, action: Action, setup: Any = None) -> None:
        self.action = action
        self.wizard = WIZARDS[action.wizard]
        self.setup = msgspec.convert(action.setup, self.wizard.setup_type) if setup is None else setup
        self.given = {each.key: each for each in msgspec.convert(action.answers, list[Given])}

    def replay(self) -> Progress[Any]:
        """As far as the stored answers go. Nothing is rolled, so a GET may do this."""
        return run(self.wizard.procedure(self.setup), self._stored)

    def play_on(self, by: str, typed: TypedDice | None = None) -> Progress[Any]:
        """Replay, and throw each die that a standing order or a tap on Roll has left to the site."""
        pending, reached = typed, not (typed and typed.after)

        def source(asked: Asked) -> Answer | None:
            nonlocal pending, reached
            question = asked.question
            if pending and reached and isinstance(question, Roll):
                self.give(asked, Answer(question.dice.read(pending.text), How.TYPED, pending.by))
                pending = None
            reached = reached or bool(pending and pending.after == asked.key)
            if answer := self._stored(asked):
                return answer
            left_to_the_site = question.seat in self.action.rolling
            if isinstance(question, Roll) and (question.automatic or left_to_the_site):
                return self.give(asked, Answer(throw(question.dice), How.ROLLED, by))
            if isinstance(question, Choice) and left_to_the_site:
                usual = next((option for option in question.options if option.usual), None)
                return self.give(asked, Answer(usual.key, by=by)) if usual else None
            return None

        return run(self.wizard.procedure(self.setup), source)

    def give(self, asked: Asked, answer: Answer) -> Answer:
        asked.question.read(answer)
        self.given.pop(asked.key, None)  # so that the order of answering is kept
        self.given[asked.key] = Given(asked.key, asked.question.seat, answer)
        return answer

    def let_site_roll(self, seat: str, *, allowed: bool = True) -> None:
        others = [each for each in self.action.rolling if each != seat]
        self.action.rolling = [*others, seat] if allowed else others

    def last_given(self, progress: Progress[Any]) -> Given | None:
        return next((each for each in reversed(self.given.values()) if each.key in progress.used), None)

    def keep(self) -> None:
        """Put the answers on the action, ready to be saved."""
        self.action.answers = to_data(list(self.given.values()))
        self.action.revision += 1

    def _stored(self, asked: Asked) -> Answer | None:
        """Dice stay if they fit. A choice stays only if it is still the same seat's to make."""
        given = self.given.get(asked.key)
        if given is None or (given.answer.how is How.CHOSEN and given.seat != asked.question.seat):
            return None
        return stored({asked.key: given.answer})(asked)
