"""The steps of any wizard: start, answer, overrule, go back, confirm, withdraw. Each is one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from django.db import transaction
from django.http import Http404

from campaign.play.gate import Gate, end, is_unannounced, locked, moved_on, new_action, save
from campaign.play.models import Action, Encounter, Seat
from campaign.play.replies import Reply, Stale, addressed, roll_for_all, take
from campaign.play.rights import may_confirm, may_take_back, may_withdraw
from campaign.play.rows import by_id, where
from campaign.play.sitting import Sitting, TypedDice
from campaign.play.viewer import Viewer
from campaign.play.wizard import WIZARDS, Plan, Wizard
from rules.questions import Answer, Roll
from rules.record import Refused, to_data
from rules.replay import Progress

MOST_OPEN = 40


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
        encounter = _afresh(viewer, encounter.pk if encounter else None)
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
            typed, _ = take(viewer, sitting, waiting[0], first)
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
    live = _afresh(viewer, encounter.pk)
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
            roll_for_all(viewer, sitting, waiting)
        else:
            typed, closes = take(viewer, sitting, addressed(viewer, sitting, waiting, reply), reply)
        progress = sitting.play_on(viewer.name, typed)
        if progress.finished and (sitting.wizard.instant or (closes and may_confirm(viewer, sitting))):
            return _confirm(viewer, sitting, progress)
        return _saved(sitting, progress)


def overrule(viewer: Viewer, action_id: int, key: str, value: int) -> Step:
    """Set a result by its key. One set back to what the rules say is no longer overruled."""
    with _open(viewer, action_id) as sitting:
        ruling = next((asked for asked in sitting.replay().rulings if asked.key == key), None)
        if ruling is None:
            raise Stale("That result is no longer part of this action.")
        sitting.give(ruling, Answer(value, by=viewer.name))
        if value == getattr(ruling.question, "value", None):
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
        if not is_outdated(action):
            WIZARDS[action.wizard].cancelled(viewer, action)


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
    for action in by_id(Action, viewer.campaign.pk, [action_id]):
        if viewer.is_gm or not action.secret:
            return action
    raise Http404


def _afresh(viewer: Viewer, encounter_id: int | None) -> Encounter | None:
    return by_id(Encounter, viewer.campaign.pk, [encounter_id])[0] if encounter_id else None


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
    still_open = "campaign_id = %s AND status = %s", action.campaign_id, Action.Status.OPEN.value
    unfinished = where(Action, *still_open, columns="id, wizard, encounter_id, plan")
    plans = [(each.wizard, each.encounter_id, each.plan) for each in unfinished]
    if len(plans) >= MOST_OPEN:
        raise Refused(f"{MOST_OPEN} actions are unfinished. Confirm or cancel some of them first.")
    return (action.wizard, action.encounter_id, action.plan) in plans


def _must_be_open(action: Action) -> None:
    if action.status == Action.Status.DONE:
        raise Stale("That is already settled, and has not been done twice.")
    if action.status != Action.Status.OPEN:
        raise Stale("That was withdrawn, so no answer is needed. Nothing has changed.")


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
    action.encounter = _afresh(viewer, action.encounter_id)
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
    then = wizard.afterwards(viewer, action.encounter, progress.outcome)
    moved_on.send(Gate, viewer=viewer, changes=gate.changes)
    return Step(sitting, progress, then)


def _saved(sitting: Sitting, progress: Progress[Any], *, overtaken: bool = False) -> Step:
    sitting.keep()
    sitting.action.overtaken = overtaken
    if sitting.action.secret and not is_unannounced(sitting.action.encounter):
        # A player cannot answer a question in an action that they do not know of.
        asked = [each.question.seat for each in progress.waiting]
        held = Seat.objects.filter(campaign_id=sitting.action.campaign_id, key__in=asked)
        sitting.action.secret = not held.exists()
    answered = ["answers", "rolling", "revision", "overtaken", "secret", *(["setup"] if overtaken else [])]
    save(sitting.action, answered)
    return Step(sitting, progress)
