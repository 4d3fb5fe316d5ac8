"""A case's answers, handed to a procedure as it asks."""

from collections import Counter
from typing import Any

from rules.questions import NO, YES, Answer, Checklist, Choice, How, Note, Roll
from rules.record import Refused
from rules.replay import Asked


class Script:
    """A list is used up in order, and a single value answers every such question."""

    def __init__(self, answers: dict[str, Any]) -> None:
        self.answers = answers
        self.used: Counter[str] = Counter()

    def __call__(self, asked: Asked) -> Answer | None:
        question = asked.question
        if isinstance(question, Roll):
            faces = self._take(asked.name, question.dice.count)
            if len(faces) < question.dice.count:
                raise Refused(f"The roll “{asked.name}” is missing: {question.prompt}, {question.dice}.")
            if any(type(face) is not int for face in faces):
                raise Refused(f"The roll “{asked.name}” must be whole numbers.")
            return Answer(tuple(faces), How.TYPED)
        given = [value for value in self._take(asked.name, 1) if value is not None]
        if isinstance(question, Choice):
            return Answer(option_key(given[0]) if given else question.passive or question.options[0].key)
        if isinstance(question, Checklist):
            ticked = given[0] if given and isinstance(given[0], list) else given
            return Answer(tuple(map(option_key, ticked)))
        if isinstance(question, Note) and not given:
            raise Refused(f"The note “{asked.name}” is missing: {question.prompt}")
        return Answer(given[0]) if given else None

    def _take(self, name: str, count: int) -> list[Any]:
        """A dotted name falls back to its beginning: `save` answers `save.Boy.lasgun`."""
        while name and name not in self.answers:
            name = name.rpartition(".")[0]
        given = self.answers.get(name)
        if not isinstance(given, list):
            return [] if given is None else [given] * count
        start = self.used[name]
        self.used[name] += count
        return given[start : start + count]


def option_key(value: object) -> str:
    if isinstance(value, bool):
        return YES if value else NO
    return str(value)
