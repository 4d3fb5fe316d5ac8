"""Undo and rewind put recorded values back. Where one has moved on, they offer a correction instead."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.apps import apps

from campaign.play.changes import Change, Path, value_at, with_value
from campaign.play.driver import refresh_open, withdraw_all, withdraw_locked
from campaign.play.gate import locked, writing
from campaign.play.models import Action, Encounter, PlayState
from campaign.play.viewer import Viewer
from rules.record import Refused
from rules.story import GM_ONLY, Line, Tone

TOTALS = {"damage", "critical", "fatigue", "fate", "fate_threshold", "ammo", "taken"}
LOOK_BACK = 200  # how many later actions are searched for the one that changed a value
Later = dict[tuple[str, int], list[tuple[str, Path]]]  # for each row: titles and paths, the newest first


@dataclass(frozen=True)
class Clash:
    """A value that something else has changed since."""

    what: str
    before: str
    after: str
    now: str
    corrected: str
    changed_by: str


class Clashed(Refused):
    def __init__(self, action: Action, clashes: list[Clash]) -> None:
        names = ", ".join(clash.what for clash in clashes)
        super().__init__(f"“{action}” cannot simply be undone, because this has changed since: {names}.")
        self.action = action


def undo(viewer: Viewer, action: Action) -> None:
    """Undoing an action that is still open withdraws its question."""
    with locked(viewer.campaign):
        action.refresh_from_db()
        if action.status == Action.Status.OPEN:
            withdraw_locked(action)
        else:
            _reverse(action)
            if action.encounter:
                refresh_open(viewer, action.encounter, play_on=False)


def next_to_undo(encounter: Encounter) -> Action | None:
    """The encounter's newest unfinished action, or else of the last one done."""
    actions = Action.objects.filter(encounter=encounter).only("campaign_id", "title")
    unfinished = Action.objects.filter(campaign_id=encounter.campaign_id, status=Action.Status.OPEN)
    newest = (
        unfinished.filter(encounter=encounter)
        .exclude(prompted=True, answers=[])
        .only("campaign_id", "title")
        .order_by("pk")
        .last()
    )
    return newest or actions.filter(status=Action.Status.DONE).order_by("number").last()


def rewind(viewer: Viewer, action: Action) -> None:
    """Undo an action and all that followed it in its encounter, or nothing."""
    with locked(viewer.campaign):
        action.refresh_from_db()
        _must_be_done(action)
        others = Action.objects.filter(campaign=viewer.campaign, encounter=action.encounter)
        later = others.filter(status=Action.Status.DONE, number__gte=action.number)
        made = [msgspec.convert(each, list[Change]) for each in later.values_list("changes", flat=True)]
        # A chase opens a fight, and that goes back with it.
        opened = {pk for changes in made for pk in _staged(changes)}
        others |= Action.objects.filter(campaign=viewer.campaign, encounter__in=opened)
        for unfinished in others.filter(status=Action.Status.OPEN):
            withdraw_locked(unfinished)
        # Looked up afresh each time: undoing a correction brings back the action that it corrected.
        since = others.filter(status=Action.Status.DONE, number__gte=action.number).order_by("number")
        while newest := since.last():
            _reverse(newest)


def correct(viewer: Viewer, action: Action, token: str) -> None:
    """Take back what an action did from the values as they now are, as a new entry of the log."""
    title = f"Correction: {action}"
    with writing(viewer, title, encounter=action.encounter, secret=action.secret, token=token) as gate:
        action.refresh_from_db()
        _must_be_done(action)
        changes, rows = _recorded(action)
        _must_have_nothing_built_on_it(action, changes)
        gate.change(action, status=Action.Status.UNDONE.value)
        for change in reversed(changes):
            row, (field, *within) = rows[change.model, change.pk], change.path
            value = _corrected(change, _now(row, change))
            gate.change(row, **{field: with_value(getattr(row, field), tuple(within), value)})
            if change.path[-1] in TOTALS:
                gate.tell(Line(f"{_name(row, change)} is now {_shown(value)}.", Tone.NOTE, audience=GM_ONLY))
        gate.tell(Line("The GM takes that action back.", Tone.NOTE))
        _follow_through(rows.values())


def clashes_of(action: Action) -> list[Clash]:
    changes, rows = _recorded(action)
    return _put_back(action, changes, rows)


def _reverse(action: Action) -> None:
    _must_be_done(action)
    changes, rows = _recorded(action)
    _must_have_nothing_built_on_it(action, changes)
    if clashes := _put_back(action, changes, rows):
        raise Clashed(action, clashes)
    _store(changes, rows)
    _follow_through(rows.values())
    action.status = Action.Status.UNDONE
    action.save(update_fields=["status"])


def _put_back(action: Action, changes: list[Change], rows: dict[tuple[str, int], PlayState]) -> list[Clash]:
    """Restore the rows in memory, newest change first, and list the values that could not be."""
    clashes, later = [], _later_changes(action)
    for change in reversed(changes):
        row, (field, *within) = rows[change.model, change.pk], change.path
        now, culprit = _now(row, change), _culprit(later, change)
        # Even a value that has come back clashes: the actions that moved it could no longer be undone.
        if culprit or now != change.after:
            values = (change.before, change.after, now, _corrected(change, now))
            before, after, current, corrected = map(_shown, values)
            clashes.append(Clash(_name(row, change), before, after, current, corrected, culprit))
        setattr(row, field, with_value(getattr(row, field), tuple(within), change.before))
    return clashes


def _store(changes: list[Change], rows: dict[tuple[str, int], PlayState]) -> None:
    """Rows that go back to the same values, as all of an import's do, share one query."""
    restored: dict[tuple[str, int], dict[str, Any]] = defaultdict(dict)
    for change in changes:
        key, field = (change.model, change.pk), change.path[0]
        restored[key][field] = getattr(rows[key], field)
    alike: dict[tuple[str, bytes], list[int]] = defaultdict(list)
    for (model, pk), values in restored.items():
        alike[model, msgspec.json.encode(values)].append(pk)
    for (model, _), pks in alike.items():
        apps.get_model(model).objects.filter(pk__in=pks).update(**restored[model, pks[0]])


def _staged(changes: list[Change]) -> list[int]:
    return [
        change.pk
        for change in changes
        if change.model == Encounter._meta.label_lower and change.path in {("stage",), ("removed",)}
    ]


def _must_have_nothing_built_on_it(action: Action, changes: list[Change]) -> None:
    """Taking back an encounter's making, start or end would strand whoever has acted in it since."""
    staged = _staged(changes)
    later = Action.objects.filter(encounter__in=staged, status=Action.Status.DONE, number__gt=action.number)
    if later.exists():
        raise Refused(f"More has happened since “{action}”. Rewind to it instead, from its page in the log.")


def _follow_through(rows: Iterable[object]) -> None:
    """Each row may object, and nothing is asked in an encounter that is no longer running."""
    for row in rows:
        if isinstance(row, PlayState):
            row.check_undone()
        if isinstance(row, Encounter) and not row.running:
            withdraw_all(row)


def _must_be_done(action: Action) -> None:
    if action.status != Action.Status.DONE:
        raise Refused(f"“{action}” is already {action.status}.")


def _recorded(action: Action) -> tuple[list[Change], dict[tuple[str, int], PlayState]]:
    changes = msgspec.convert(action.changes, list[Change])
    rows: dict[tuple[str, int], PlayState] = {}
    for model in {change.model for change in changes}:
        wanted = {change.pk for change in changes if change.model == model}
        rows |= {(model, pk): row for pk, row in apps.get_model(model).objects.in_bulk(wanted).items()}
    return changes, rows


def _now(row: PlayState, change: Change) -> Any:
    return value_at(getattr(row, change.path[0]), change.path[1:])


def _corrected(change: Change, now: Any) -> Any:
    """A running total gives back what the action took. Anything else returns to what it was."""
    if change.path[-1] in TOTALS and all(type(value) is int for value in (change.before, change.after, now)):
        return max(0, now + change.before - change.after)
    return change.before


def _later_changes(action: Action) -> Later:
    later = Action.objects.filter(
        campaign_id=action.campaign_id, status=Action.Status.DONE, number__gt=action.number
    )
    found: Later = defaultdict(list)
    for title, changes in later.order_by("-number").values_list("title", "changes")[:LOOK_BACK]:
        for change in msgspec.convert(changes, list[Change]):
            found[change.model, change.pk].append((title, change.path))
    return found


def _culprit(later: Later, change: Change) -> str:
    """The newest action to have changed this value, a part of it, or what holds it."""
    for title, path in later[change.model, change.pk]:
        if all(mine == theirs for mine, theirs in zip(path, change.path, strict=False)):
            return title
    return ""


def _name(row: PlayState, change: Change) -> str:
    words = change.path[1:] or (change.path[0].removesuffix("_id"),)
    return f"{row}: {' '.join(word for word in words if not word.isdigit()).replace('_', ' ')}"


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return f"a list of {len(value)}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, msgspec.UNSET) else str(value)
