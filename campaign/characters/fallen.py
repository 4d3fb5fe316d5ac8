"""Deaths and grave wounds, as the log recorded them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from campaign.characters.models import Character
from campaign.play.changes import Change, Path, value_at
from campaign.play.log import Entry, entries_of
from campaign.play.models import Action, Touch
from campaign.play.viewer import Viewer
from rules.d100.character.conditions import Condition
from rules.story import Tone

_TITLE_NAMES_NO_CAUSE = ("adjust", "end_turn")  # wizards


@dataclass(frozen=True)
class Death:
    when: datetime
    how: str
    where: str
    url: str


def killed_by(changes: Iterable[Change]) -> list[int]:
    found = _on_sheets(changes, ("sheet", "conditions", Condition.DEAD))
    return [pk for pk, before, after in found if before is msgspec.UNSET and after is not msgspec.UNSET]


def maimed_by(changes: Iterable[Change]) -> list[int]:
    """Those who took critical damage."""
    found = _on_sheets(changes, ("sheet", "critical"))
    return [pk for pk, before, after in found if (after or 0) > (before or 0)]


def deaths(viewer: Viewer, character_ids: Iterable[int]) -> dict[int, Death]:
    """The last death of each, where the viewer may read of it."""
    wanted = set(character_ids)
    if not wanted:
        return {}
    done = Action.objects.filter(status=Action.Status.DONE)
    touches = Touch.of(Character, *wanted).filter(part="sheet.conditions")
    likely = done.filter(pk__in=touches.values("action")).order_by("-number", "-pk")
    found = {}
    for pk, wizard, changes, where in likely.values_list(
        "pk", "wizard", "changes", "encounter__name"
    ).iterator():
        for victim in wanted.intersection(killed_by(msgspec.convert(changes, list[Change]))):
            wanted.remove(victim)
            for entry in entries_of(viewer, done.filter(pk=pk), 1):
                how = _cause(entry) if wizard in _TITLE_NAMES_NO_CAUSE else entry.title
                found[victim] = Death(entry.ended, how, viewer.reads(where or ""), entry.url)
        if not wanted:
            break
    return found


def _cause(entry: Entry) -> str:
    return next((line.text for line in entry.story if line.tone is Tone.GRAVE), entry.title)


def _on_sheets(changes: Iterable[Change], path: Path) -> Iterator[tuple[int, Any, Any]]:
    """A value before and after, whether it changed alone or with whatever holds it."""
    for change in changes:
        if change.model == Character._meta.label_lower and change.path == path[: len(change.path)]:
            within = path[len(change.path) :]
            yield change.pk, value_at(change.before, within), value_at(change.after, within)
