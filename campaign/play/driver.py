"""The steps of any wizard: start, answer, overrule, go back, confirm, withdraw. Each is one transaction."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from django.db import transaction
from django.shortcuts import get_object_or_404

from campaign.play.gate import Gate, end, is_unannounced, locked, new_action
from campaign.play.models import Action, Encounter, Seat
from campaign.play.sitting import Given, Sitting, TypedDice, mark, throw
from campaign.play.viewer import Viewer
from campaign.play.wizard import WIZARDS, Plan, Wizard
from rules.pools import Pool
from rules.questions import Answer, Checklist, Choice, How, Note, Roll
from rules.record import Refused, to_data
from rules.replay import Asked, Progress

MOST_OPEN = 40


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


@dataclass(frozen=True)
class Step:
    """An action after a step, with what was already worked out about it."""

    sitting: Sitting
    progress: Progress[Any]
    then: str = ""  # a page to go on to

    @property
    def action(self) -> Action:
        return self.sitting.action


def start(
    viewer: Viewer,
    wizard_type: type[Wizard[Plan, Any, Any]],
    plan: Plan,
    *,
    encounter: Encounter | None = None,
    token: str = "",
    first: Reply | None = None,
    again: Action | None = None,
) -> Step:
    """Open an action. `first` answers its first question; `again` lends it an earlier action's dice."""
    wizard, first = WIZARDS[wizard_type.name], first or Reply()
    with locked(viewer.campaign):
        encounter = encounter and Encounter.objects.get(pk=encounter.pk)
        action, setup = _draft(viewer, wizard, plan, encounter, token)
        if not viewer.acts_for(action.seat):
            raise Refused("That is not yours to do. Ask the GM, who can act for anyone.")
        if again:
            action.answers = _take_over(viewer, again)
        if _is_under_way(action):
            raise Refused("That is already under way. Finish it, or cancel it, first.")

        sitting = Sitting(action, setup)
        sitting.let_site_roll(action.seat, allowed=first.roll == "on" and not first.faces)
        typed = TypedDice(first.faces, viewer.name) if first.faces.strip() else None
        if (first.options or first.roll == "one") and (waiting := sitting.replay().waiting):
            if first.options and isinstance(waiting[0].question, Roll):
                first = replace(first, roll="on")  # it was the only option, so its roll comes first
            typed, _ = _take(viewer, sitting, waiting[0], first)
        progress = sitting.play_on(viewer.name, typed)
        if wizard.instant and progress.finished and not again:
            return _apply(viewer, sitting, progress)
        return _saved(sitting, progress)


def prompt(
    viewer: Viewer, wizard_type: type[Wizard[Plan, Any, Any]], plan: Plan, encounter: Encounter | None
) -> None:
    """Inside the lock: open an action that the rules now call for, unless it is open or impossible."""
    wizard = WIZARDS[wizard_type.name]
    with suppress(Refused), transaction.atomic():
        action, setup = _draft(viewer, wizard, plan, encounter, "")
        action.prompted = True
        if not _is_under_way(action):
            _play_on(viewer, Sitting(action, setup))


def refresh_open(viewer: Viewer, encounter: Encounter, *, play_on: bool = True) -> None:
    """Inside the lock, after a change: set prompted actions up again, and withdraw any that cannot be."""
    live = Encounter.objects.get(pk=encounter.pk)
    for action in Action.objects.filter(encounter=encounter, status=Action.Status.OPEN).order_by("pk"):
        if is_outdated(action):
            continue
        action.encounter = live
        try:
            setup = WIZARDS[action.wizard].set_up(viewer.campaign, live, plan_of(action))
        except Refused:
            withdraw_locked(action)
            continue
        if play_on and action.prompted:
            action.setup = to_data(setup)
            action.save(update_fields=["setup"])
            _play_on(viewer, Sitting(action, setup))


def _play_on(viewer: Viewer, sitting: Sitting) -> None:
    progress = sitting.play_on(viewer.name)
    if sitting.wizard.instant and progress.finished:
        _apply(viewer, sitting, progress)
    else:
        _saved(sitting, progress)


def _draft(
    viewer: Viewer, wizard: Wizard[Any, Any, Any], plan: Any, encounter: Encounter | None, token: str
) -> tuple[Action, Any]:
    action = new_action(viewer, token, wizard=wizard.name, version=wizard.version, plan=to_data(plan))
    action.encounter = encounter
    setup = wizard.set_up(viewer.campaign, action.encounter, plan)
    heading = wizard.heading(setup)
    action.title, action.seat, action.setup = heading.title, heading.seat, to_data(setup)
    action.secret = heading.secret or is_unannounced(action.encounter)
    return action, setup


def answer(viewer: Viewer, action_id: int, reply: Reply) -> Step:
    with _open(viewer, action_id) as sitting:
        waiting = sitting.replay().waiting
        typed, closes = None, False
        if reply.roll == "all":
            _roll_for_all(viewer, sitting, waiting)
        else:
            typed, closes = _take(viewer, sitting, _addressed(viewer, sitting, waiting, reply), reply)
        progress = sitting.play_on(viewer.name, typed)
        if progress.finished and (sitting.wizard.instant or (closes and may_confirm(viewer, sitting))):
            return _confirm(viewer, sitting, progress)
        return _saved(sitting, progress)


def overrule(viewer: Viewer, action_id: int, values: Mapping[str, int]) -> Step:
    """Set results by their keys. One set back to what the rules say is no longer overruled."""
    with _open(viewer, action_id) as sitting:
        rulings = {asked.key: asked for asked in sitting.replay().rulings}
        for key, value in values.items():
            if key not in rulings:
                raise Stale("That result is no longer part of this action.")
            sitting.give(rulings[key], Answer(value, by=viewer.name))
            if value == getattr(rulings[key].question, "value", None):
                del sitting.given[key]
        return _saved(sitting, sitting.play_on(viewer.name))


def go_back(viewer: Viewer, action_id: int, revision: int) -> Step:
    with _open(viewer, action_id, revision) as sitting:
        last = sitting.last_given(sitting.replay())
        if last is None or not may_take_back(viewer, last):
            raise Refused("Going back past a roll, or someone else's answer, takes the GM.")
        del sitting.given[last.key]
        sitting.action.rolling = []
        return _saved(sitting, sitting.replay())


def confirm(viewer: Viewer, action_id: int, revision: int) -> Step:
    with _open(viewer, action_id, revision) as sitting:
        progress = sitting.replay()
        if not progress.finished:
            raise Stale("This is still waiting for an answer.")
        if not may_confirm(viewer, sitting):
            raise Refused("This is not yours to confirm.")
        return _confirm(viewer, sitting, progress)


def withdraw(viewer: Viewer, action: Action) -> None:
    with locked(viewer.campaign):
        action.refresh_from_db()
        _must_be_open(action)
        if not may_withdraw(viewer, action):
            raise Refused("Once dice are thrown, or if someone else began it, only the GM can cancel it.")
        withdraw_locked(action)


def withdraw_all(encounter: Encounter) -> None:
    """Inside the lock: nothing in this encounter is asked any more."""
    for action in Action.objects.filter(encounter=encounter, status=Action.Status.OPEN):
        withdraw_locked(action)


def withdraw_locked(action: Action) -> None:
    if action.prompted and not action.answers:  # nobody began it or answered it, so it is not worth an entry
        action.status = Action.Status.WITHDRAWN
        action.save(update_fields=["status"])
        return
    if not is_outdated(action):
        action.lines = to_data(Sitting(action).replay().lines)
    end(action, Action.Status.WITHDRAWN)


def may_confirm(viewer: Viewer, sitting: Sitting) -> bool:
    kept_for_gm = viewer.campaign.gm_confirms and not sitting.wizard.instant
    return viewer.is_gm or (viewer.acts_for(sitting.action.seat) and not kept_for_gm)


def may_take_back(viewer: Viewer, given: Given) -> bool:
    return viewer.is_gm or (given.answer.how is How.CHOSEN and viewer.acts_for(given.seat))


def may_withdraw(viewer: Viewer, action: Action) -> bool:
    if viewer.is_gm:
        return True
    answers = msgspec.convert(action.answers, list[Given])
    own = (
        viewer.acts_for(action.seat) and action.by == viewer.name and not action.prompted
    )  # not a wound that the GM deals them
    return own and all(each.answer.how is How.CHOSEN for each in answers)


def is_outdated(action: Action) -> bool:
    """Begun under a version of its procedure that is no longer here."""
    return action.wizard not in WIZARDS or WIZARDS[action.wizard].version != action.version


def plan_of(action: Action) -> Any:
    """What was asked for. An outdated action's plan is still used, as long as it can be read."""
    try:
        return msgspec.convert(action.plan, WIZARDS[action.wizard].plan_type)
    except msgspec.ValidationError as fault:
        raise Refused("That was planned in an older version of the site. Declare it afresh.") from fault


def find(viewer: Viewer, action_id: int) -> Action:
    secrecy = {} if viewer.is_gm else {"secret": False}
    return get_object_or_404(Action, campaign_id=viewer.campaign.pk, pk=action_id, **secrecy)


@contextmanager
def _open(viewer: Viewer, action_id: int, revision: int | None = None) -> Iterator[Sitting]:
    with locked(viewer.campaign):
        action = find(viewer, action_id)
        _must_be_open(action)
        if is_outdated(action):
            raise Stale("The rules for this action have been updated since it began. Start it again.")
        if revision not in (None, action.revision):
            raise Stale("This changed just as you tapped. Look it over, and try again.")
        yield Sitting(action)


def _is_under_way(action: Action) -> bool:
    unfinished = Action.objects.filter(campaign_id=action.campaign_id, status=Action.Status.OPEN)
    plans = list(unfinished.values_list("wizard", "encounter_id", "plan"))
    if len(plans) >= MOST_OPEN:
        raise Refused(f"{MOST_OPEN} actions are unfinished. Confirm or cancel some of them first.")
    return (action.wizard, action.encounter_id, action.plan) in plans


def _must_be_open(action: Action) -> None:
    if action.status == Action.Status.DONE:
        raise Stale("That is already settled, and has not been done twice.")
    if action.status != Action.Status.OPEN:
        raise Stale("That was withdrawn, so no answer is needed. Nothing has changed.")


def _addressed(viewer: Viewer, sitting: Sitting, waiting: list[Asked], reply: Reply) -> Asked:
    asked = next((each for each in waiting if each.key == reply.key and mark(each) == reply.mark), None)
    if asked is None:
        given = sitting.given.get(reply.key)
        if given and viewer.acts_for(given.seat):
            raise Stale(f"That was already answered, by {given.answer.by}. The first answer stands.")
        raise Stale("That question is no longer being asked. Nothing has changed.")
    return asked


def _take(viewer: Viewer, sitting: Sitting, asked: Asked, reply: Reply) -> tuple[TypedDice | None, bool]:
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


def _roll_for_all(viewer: Viewer, sitting: Sitting, waiting: list[Asked]) -> None:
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


def _take_over(viewer: Viewer, earlier: Action) -> list[Any]:
    """The answers of an action that is being run again, less the GM's rulings on its old results."""
    earlier.refresh_from_db()
    if earlier.status == Action.Status.DONE:
        raise Refused("Undo that action before running it again.")
    if not (viewer.is_gm or (earlier.status == Action.Status.OPEN and may_withdraw(viewer, earlier))):
        raise Refused("Once dice have been thrown, only the GM can run an action again.")
    if earlier.status == Action.Status.OPEN:
        withdraw_locked(earlier)
    return [given for given in earlier.answers if "ruling." not in given["key"]]


def _confirm(viewer: Viewer, sitting: Sitting, shown: Progress[Any]) -> Step:
    """Rebuild the setup from live data. If the story then differs, show it rather than apply it."""
    action, wizard = sitting.action, sitting.wizard
    live = wizard.set_up(viewer.campaign, action.encounter, plan_of(action))
    if live == sitting.setup:
        return _apply(viewer, sitting, shown)
    sitting.setup, action.setup, action.overtaken = live, to_data(live), True
    progress = sitting.play_on(viewer.name)
    if progress.finished and (wizard.instant or progress.lines == shown.lines):
        return _apply(viewer, sitting, progress)
    return _saved(sitting, progress, overtaken=True)


def _apply(viewer: Viewer, sitting: Sitting, progress: Progress[Any]) -> Step:
    action, wizard = sitting.action, sitting.wizard
    gate = Gate(viewer.campaign, action)
    gate.tell(*progress.lines)
    wizard.apply(gate, plan_of(action), progress.outcome)
    sitting.keep()
    gate.close()
    return Step(sitting, progress, wizard.afterwards(viewer, action.encounter, progress.outcome))


def _saved(sitting: Sitting, progress: Progress[Any], *, overtaken: bool = False) -> Step:
    sitting.keep()
    sitting.action.overtaken = overtaken
    if sitting.action.secret and not is_unannounced(sitting.action.encounter):
        # A player cannot answer a question in an action that they do not know of.
        asked = [each.question.seat for each in progress.waiting]
        held = Seat.objects.filter(campaign_id=sitting.action.campaign_id, key__in=asked)
        sitting.action.secret = not held.exists()
    answered = ["answers", "rolling", "revision", "overtaken", "secret", *(["setup"] if overtaken else [])]
    sitting.action.save(update_fields=answered if sitting.action.pk else None)
    return Step(sitting, progress)
