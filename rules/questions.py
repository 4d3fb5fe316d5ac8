"""What a procedure can ask, and the verbs that it asks with.

A procedure is a generator that reads like its rule. It yields a `Line` to say what happened, uses
`yield from` with the verbs below to ask, and returns its outcome.
"""

from collections.abc import Generator, Iterable
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from rules.dice import Dice, Thrown
from rules.record import Record, Refused
from rules.story import GM, GM_ONLY, VEIL_MARKS, Line, Picture, Sum

T = TypeVar("T")
YES, NO = "yes", "no"
LONGEST_NOTE = 200


class Someone(Protocol):
    """Whoever can be asked. As a string, their name."""

    @property
    def seat(self) -> str: ...


class Referee:
    seat = GM

    def __str__(self) -> str:
        return "the GM"


THE_GM = Referee()


class How(StrEnum):
    ROLLED = "rolled"
    TYPED = "typed"
    COUNTED = "counted"
    CHOSEN = "chosen"


class Answer(Record, frozen=True):
    value: tuple[int | str, ...] | str | int
    how: How = How.CHOSEN
    by: str = ""


class Question(Record, frozen=True):
    kind: str  # its key in a case, such as "damage"
    prompt: str
    seat: str
    who: str

    def read(self, answer: Answer) -> Any:
        """What the procedure is given for this answer. One that does not fit is refused."""
        raise NotImplementedError


class Roll(Question, frozen=True):
    dice: Dice
    sum: Sum | None = None
    automatic: bool = False  # a standing order: the site throws it without waiting

    def read(self, answer: Answer) -> Thrown:
        value = answer.value
        faces = tuple(face for face in value if isinstance(face, int)) if isinstance(value, tuple) else ()
        if faces != value:
            raise Refused(f"“{self.kind}” is a roll of {self.dice}: give whole numbers.")
        self.dice.check(faces)
        return Thrown(faces, self.dice.sides, typed=answer.how is How.TYPED)


class Option(Record, frozen=True):
    key: str
    label: str
    detail: str = ""
    dice: Dice | None = None  # the roll that follows, so that one tap can choose and throw
    sum: Sum | None = None
    closes: bool = False  # picking it confirms the action too, if nothing more is asked
    fate: bool = False
    usual: bool = False  # picked without asking for whoever has left their dice to the site

    @property
    def commits(self) -> bool:
        """Picking it throws dice, or spends a point."""
        return bool(self.dice or self.fate)


class Choice(Question, frozen=True):
    options: tuple[Option, ...]
    passive: str | None = None  # what happens when a case gives no answer
    barred: dict[str, str] = {}  # picks that are not on offer, and why
    picture: Picture | None = None  # for a screen of its own to draw
    about: Record | None = None  # how things stand in mid-procedure, for its odds; never shown
    final: bool = False  # life or death: an action that is run again never answers it from memory

    def read(self, answer: Answer) -> str:
        if isinstance(answer.value, str) and answer.value in self.barred:
            raise Refused(self.barred[answer.value])
        return _offered(self.options, answer.value).key


class Checklist(Question, frozen=True):
    options: tuple[Option, ...]

    def read(self, answer: Answer) -> tuple[str, ...]:
        ticked = answer.value if isinstance(answer.value, tuple) else (answer.value,)
        return tuple(dict.fromkeys(_offered(self.options, key).key for key in ticked))


class Note(Question, frozen=True):
    """A few words for the log."""

    def read(self, answer: Answer) -> str:
        words = " ".join(answer.value.split()) if isinstance(answer.value, str) else ""
        if not 0 < len(words) <= LONGEST_NOTE or not words.isprintable() or set(words) & set(VEIL_MARKS):
            raise Refused(f"A note is 1 to {LONGEST_NOTE} characters of ordinary text.")
        return words


class Ruling(Question, frozen=True):
    """A result that the GM may overrule. It never holds the procedure up."""

    value: int
    most: int
    labels: tuple[str, ...] = ()  # names for the values from 0 up, where they are not amounts

    def read(self, answer: Answer) -> int:
        if type(answer.value) is not int or not 0 <= answer.value <= self.most:
            raise Refused(f"{self.prompt}: give a whole number from 0 to {self.most}.")
        return answer.value


class Together(Record, frozen=True):
    """Procedures that wait side by side, each asking under its own name."""

    branches: tuple[tuple[str, "Procedure[Any]"], ...]


class Spent(Record, frozen=True):
    """Something scarce has just been used up. Other actions cannot have it, even before this one ends."""

    who: str
    what: str
    round: int = 0  # for what comes back each round


Procedure = Generator[Question | Line | Together | Spent, Any, T]


def _offered(options: tuple[Option, ...], key: object) -> Option:
    for option in options:
        if option.key == key:
            return option
    offered = ", ".join(option.key for option in options)
    raise Refused(f"“{str(key)[:40]}” is not on offer here. The choices are: {offered}.")


def roll(
    kind: str, who: Someone, prompt: str, dice: Dice, *, against: Sum | None = None, automatic: bool = False
) -> Procedure[Thrown]:
    if dice.count == 0:
        return Thrown((), dice.sides)
    thrown: Thrown = yield Roll(kind, prompt, who.seat, str(who), dice, against, automatic)
    return thrown


def choose(
    kind: str,
    who: Someone,
    prompt: str,
    *options: Option,
    passive: str | None = None,
    barred: dict[str, str] | None = None,
    picture: Picture | None = None,
    about: Record | None = None,
    final: bool = False,
) -> Procedure[str]:
    """Ask for one of the options. A choice of one is not asked."""
    if len(options) == 1:
        return options[0].key
    key: str = yield Choice(
        kind, prompt, who.seat, str(who), options, passive, barred or {}, picture, about, final
    )
    return key


def agree(kind: str, who: Someone, prompt: str, yes: Option, no: Option) -> Procedure[bool]:
    return (yield from choose(kind, who, prompt, yes, no, passive=no.key)) == yes.key


def write(kind: str, who: Someone, prompt: str) -> Procedure[str]:
    words: str = yield Note(kind, prompt, who.seat, str(who))
    return words


def tick(kind: str, who: Someone, prompt: str, *options: Option) -> Procedure[tuple[str, ...]]:
    ticked: tuple[str, ...] = yield Checklist(kind, prompt, who.seat, str(who), options)
    return ticked


def overrule(
    kind: str, prompt: str, value: int, *, most: int = 999, labels: tuple[str, ...] = ()
) -> Procedure[int]:
    """The value, unless the GM has changed it."""
    most = len(labels) - 1 if labels else most
    ruled: int = yield Ruling(f"ruling.{kind}", prompt, GM, str(THE_GM), value, most, labels)
    return ruled


def together(branches: Iterable[tuple[str, Procedure[T]]]) -> Procedure[list[T]]:
    """Ask several people at once, in any order. A branch's name goes before its questions' kinds."""
    outcomes: list[T] = yield Together(tuple(branches))
    return outcomes


def under(name: str, procedure: Procedure[T]) -> Procedure[T]:
    """Keep a procedure's answers apart from its neighbours'."""
    (outcome,) = yield from together([(name, procedure)])
    return outcome


def behind_the_screen(procedure: Procedure[T], *, automatic: bool = False) -> Procedure[T]:
    """The GM answers every question, and alone reads every line. `automatic` dice keep nobody waiting."""
    reply: Any = None
    while True:
        try:
            step = procedure.send(reply)
        except StopIteration as end:
            outcome: T = end.value
            return outcome
        if isinstance(step, Line):
            step = step.but(audience=GM_ONLY, otherwise=None)
        elif isinstance(step, Together):
            step = Together(
                tuple((name, behind_the_screen(each, automatic=automatic)) for name, each in step.branches)
            )
        elif isinstance(step, Roll) and automatic:
            step = step.but(seat=GM, automatic=True)
        elif isinstance(step, Question):
            step = step.but(seat=GM)
        reply = yield step


def settled(outcome: T) -> Procedure[T]:
    """A procedure with nothing to ask."""
    yield from ()
    return outcome
