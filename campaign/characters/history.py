"""Who changed what on a sheet, read from the changes that the log keeps for undo."""

from itertools import islice

import msgspec

from campaign.characters.models import Character, Dossier
from campaign.play.changes import Change
from campaign.play.log import Entry, entries_of
from campaign.play.models import Action
from campaign.play.viewer import Viewer
from rules.d100.profile import FightState

_MODELS = {Character._meta.label_lower, Dossier._meta.label_lower}  # a dossier has its character's key


def history(viewer: Viewer, character: Character, *, most: int, before: int | None = None) -> list[Entry]:
    """The newest first. A wizard's work is left to the log unless it marks the sheet for good."""
    # Neither database can search inside a JSON list in the other's way, so the text narrows it first.
    actions = Action.objects.filter(campaign=viewer.campaign, changes__icontains=f'"pk": {character.pk},')
    if before:
        actions = actions.filter(number__lt=before)
    rows = actions.order_by("-number").values_list("pk", "wizard", "changes").iterator()
    edits = (pk for pk, wizard, changes in rows if _edits(character, changes, in_play=bool(wizard)))
    found: list[Entry] = []
    while len(found) < most and (batch := list(islice(edits, most))):
        found += entries_of(viewer, Action.objects.filter(pk__in=batch), most)
    return found[:most]


_LASTING = {
    "injuries",
    "insanity",
    "corruption",
    "influence",
    "fate_threshold",
    "wounds",
    "talents",
    "skills",
}
_OF_A_FIGHT = {"encounter_id", "conditions", *FightState.__struct_fields__}


def _edits(character: Character, changes: object, *, in_play: bool) -> bool:
    touched = {
        change.path[:2][-1]
        for change in msgspec.convert(changes, list[Change])
        if change.pk == character.pk and change.model in _MODELS
    }
    return bool(touched & _LASTING if in_play else touched - _OF_A_FIGHT)
