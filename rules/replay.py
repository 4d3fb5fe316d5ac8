"""Run a procedure as far as its answers go. Wizards, cases and tests all come through here."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.questions import Answer, Procedure, Question, Ruling, Spent, Together
from rules.record import Record, Refused
from rules.story import Line

T = TypeVar("T")
_WAITING: Any = object()


class Asked(Record, frozen=True):
    """A question in its place: the `nth` of that `name`, such as the second "pursuer.test"."""

    name: str
    nth: int
    question: Question

    @property
    def key(self) -> str:
        return f"{self.name}#{self.nth}"


Source = Callable[[Asked], Answer | None]


@dataclass
class Progress(Generic[T]):
    """How far a procedure got. It has an outcome once nobody is waited for."""

    lines: list[Line] = field(default_factory=list)
    waiting: list[Asked] = field(default_factory=list)
    rulings: list[Asked] = field(default_factory=list)
    used: dict[str, Answer] = field(default_factory=dict)
    spent: list[Spent] = field(default_factory=list)
    outcome: T = _WAITING

    @property
    def finished(self) -> bool:
        return not self.waiting


def run(procedure: Procedure[T], source: Source, so_far: Progress[T] | None = None) -> Progress[T]:
    """A source that must know the story so far passes in an empty progress, and watches it fill."""
    progress: Progress[T] = so_far or Progress()
    seen: Counter[str] = Counter()

    def ask(question: Question, scope: str) -> Any:
        name = scope + question.kind
        seen[name] += 1
        asked = Asked(name, seen[name], question)
        answer = source(asked)
        if answer is not None:
            progress.used[asked.key] = answer
        if isinstance(question, Ruling):
            progress.rulings.append(asked)
            return question.value if answer is None else question.read(answer)
        if answer is None:
            progress.waiting.append(asked)
            return _WAITING
        return question.read(answer)

    def follow(branch: Procedure[Any], scope: str) -> Any:
        reply = None
        while reply is not _WAITING:
            try:
                step = branch.send(reply)
            except StopIteration as end:
                return end.value
            if isinstance(step, Line):
                progress.lines.append(step)
                reply = None
            elif isinstance(step, Spent):
                progress.spent.append(step)
                reply = None
            elif isinstance(step, Together):
                outcomes = [
                    follow(each, f"{scope}{name}." if name else scope) for name, each in step.branches
                ]
                reply = _WAITING if any(outcome is _WAITING for outcome in outcomes) else outcomes
            else:
                reply = ask(step, scope)
        return _WAITING

    progress.outcome = follow(procedure, "")
    return progress


def stored(answers: Mapping[str, Answer]) -> Source:
    """Answers by key. One that no longer fits its question is left out, so the question is asked again."""

    def source(asked: Asked) -> Answer | None:
        answer = answers.get(asked.key)
        try:
            if answer is not None:
                asked.question.read(answer)
        except Refused:
            return None
        return answer

    return source
