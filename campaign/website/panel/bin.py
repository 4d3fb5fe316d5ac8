"""What people have deleted, and taking it back."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Q, QuerySet

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.journal.models import GameSession, Page
from campaign.library.models import Ware
from campaign.miniatures.models import Unit
from campaign.play.changes import Change
from campaign.play.gate import Gate, writing
from campaign.play.models import Action, Encounter, PlayState
from campaign.play.viewer import Viewer
from campaign.tables.models import Table
from rules.d100.profile import Kind
from rules.record import Refused
from rules.story import GM_ONLY, Line


@dataclass(frozen=True)
class Sort:
    heading: str
    model: Any
    only: Q | None = None
    unique_name: bool = False

    def rows(self, campaign: Campaign, *, removed: bool) -> QuerySet[Any]:
        found: QuerySet[Any] = self.model.objects.filter(self.only or Q(), campaign=campaign, removed=removed)
        return found


SORTS = {
    "pc": Sort("Player characters", Character, Q(kind=Kind.PC)),
    # An NPC in a fight is a copy: it comes and goes with the fight, and by undo.
    "npc": Sort("Bestiary", Character, ~Q(kind=Kind.PC) & Q(encounter=None)),
    "encounter": Sort("Encounters", Encounter),
    "ware": Sort("Armoury", Ware, unique_name=True),
    "unit": Sort("Miniatures", Unit),
    "table": Sort("Roll tables", Table, unique_name=True),
    "page": Sort("Journal pages", Page),
    "game": Sort("Game sessions", GameSession),
}


@dataclass(frozen=True)
class Deletion:
    by: str
    when: datetime


@dataclass(frozen=True)
class Binned:
    heading: str
    sort: str
    id: int
    name: str
    deletion: Deletion | None  # the journal is not in the log


def contents(campaign: Campaign) -> Iterator[Binned]:
    deletions = _deletions(campaign)
    for key, sort in SORTS.items():
        for row in sort.rows(campaign, removed=True).order_by("-pk"):
            deletion = deletions.get((row._meta.label_lower, row.pk))
            if deletion or not isinstance(row, PlayState):
                yield Binned(sort.heading, key, row.pk, str(row), deletion)


def _deletions(campaign: Campaign) -> dict[tuple[str, int], Deletion]:
    """Undoing or correcting an addition also marks its row as removed. Only the log tells them apart."""
    done = Action.objects.filter(campaign=campaign, status=Action.Status.DONE, changes__icontains="removed")
    found: dict[tuple[str, int], Deletion] = {}
    for by, when, recorded in done.order_by("number").values_list("by", "ended", "changes"):
        changes = msgspec.convert(recorded, list[Change])
        if when and not any(change.model == Action._meta.label_lower for change in changes):
            gone = (change for change in changes if change.path == ("removed",) and change.after)
            found |= {(change.model, change.pk): Deletion(by, when) for change in gone}
    return found


def take_back(viewer: Viewer, key: str, pk: int) -> str:
    """Returns its name."""
    campaign, sort = viewer.campaign, SORTS.get(key)
    with writing(viewer, "Taken back from the bin", secret=True) as gate:
        if sort is None or not any((each.sort, each.id) == (key, pk) for each in contents(campaign)):
            raise Refused("That is no longer in the bin.")
        row = sort.rows(campaign, removed=True).get(pk=pk)
        names = (each.name for each in sort.rows(campaign, removed=False))
        if sort.unique_name and row.name.casefold() in map(str.casefold, names):
            raise Refused(f"Another is now called {row}. Rename or delete that one, then take this back.")
        if isinstance(row, PlayState):
            _through_the_gate(gate, row)
        else:
            row.removed = False
            row.save(update_fields=["removed"])
    return str(row)


def _through_the_gate(gate: Gate, row: PlayState) -> None:
    gate.change(row, removed=False)
    if isinstance(row, Character) and row.is_pc:
        gate.action.title, gate.action.encounter, gate.action.secret = f"{row} is back", row.encounter, False
        gate.tell(Line(f"{row} rejoins the campaign."))
    else:
        gate.tell(Line(f"{row} is back.", audience=GM_ONLY))
