"""What a form says to a question, and storing it as an answer."""

from dataclasses import dataclass

from campaign.play.open_action import Sitting, TypedDice, mark, throw
from campaign.play.viewer import Viewer
from rules.pools import Pool
from rules.questions import Answer, Checklist, Choice, How, Note, Roll
from rules.record import Refused
from rules.replay import Asked


class Stale(Refused):
    """The page that sent this was behind."""


@dataclass(frozen=True)
class Reply:
    """What a form says to one question."""

    key: str = ""
    mark: str = ""
    options: tuple[str, ...] = ()
    faces: str = ""
    count: tuple[int, int] | None = None  # successes, and how many of the watched face
    roll: str = ""  # "on": this and the seat's later dice; "one": only this; "all": everyone's


def addressed(viewer: Viewer, sitting: Sitting, waiting: list[Asked], reply: Reply) -> Asked:
    asked = next((each for each in waiting if each.key == reply.key and mark(each) == reply.mark), None)
    if asked is None:
        given = sitting.given.get(reply.key)
        if given and viewer.acts_for(given.seat):
            raise Stale(f"That was already answered, by {given.answer.by}. The first answer stands.")
        raise Stale("That question is no longer being asked. Nothing has changed.")
    return asked


def take(viewer: Viewer, sitting: Sitting, asked: Asked, reply: Reply) -> tuple[TypedDice | None, bool]:
    """Store a reply. Gives any dice typed for the next roll, and whether the reply also confirms."""
    question, faces = asked.question, reply.faces.strip()
    if not viewer.acts_for(question.seat):
        raise Refused("That question is for someone else to answer.")
    if isinstance(question, Roll):
        if reply.roll and not faces:
            sitting.give(asked, Answer(throw(question.dice), How.ROLLED, viewer.name))
        elif reply.count and isinstance(question, Pool):
            sitting.give(asked, question.counted(*reply.count, viewer.name))
        else:
            sitting.give(asked, Answer(question.dice.read(faces), How.TYPED, viewer.name))
        sitting.let_site_roll(question.seat, allowed=reply.roll == "on")
        return None, False
    if isinstance(question, Checklist):
        sitting.give(asked, Answer(reply.options, by=viewer.name))
        return None, False
    if isinstance(question, Note):
        sitting.give(asked, Answer(faces, by=viewer.name))
        return None, True
    assert isinstance(question, Choice)
    key = sitting.give(asked, Answer(reply.options[0] if reply.options else "", by=viewer.name)).value
    option = next(option for option in question.options if option.key == key)
    if option.dice:
        sitting.let_site_roll(question.seat, allowed=not faces and reply.roll != "one")
    return TypedDice(faces, viewer.name, asked.key) if option.dice and faces else None, option.closes


def roll_for_all(viewer: Viewer, sitting: Sitting, waiting: list[Asked]) -> None:
    rolls = [asked for asked in waiting if is_just_a_roll(asked) and viewer.acts_for(asked.question.seat)]
    if not rolls:
        raise Stale("There is nothing left for you to roll.")
    for asked in rolls:
        sitting.let_site_roll(asked.question.seat)
        if isinstance(asked.question, Choice) and asked.question.passive:
            sitting.give(asked, Answer(asked.question.passive, by=viewer.name))


def is_just_a_roll(asked: Asked) -> bool:
    """A roll, or a choice whose passive option is to roll."""
    question = asked.question
    if isinstance(question, Choice):
        return any(option.dice and option.key == question.passive for option in question.options)
    return isinstance(question, Roll)
