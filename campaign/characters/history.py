"""Who changed what on a sheet, read from the changes that the log keeps for undo."""

from itertools import count

from campaign.campaigns.access import LARGEST_ID
from campaign.characters.models import Character, Dossier
from campaign.play.log import Entry, entries_of
from campaign.play.models import Action, Touch
from campaign.play.viewer import Viewer

_LASTING = (
    "injuries",
    "insanity",
    "corruption",
    "influence",
    "fate_threshold",
    "wounds",
    "talents",
    "skills",
)
_PASSING = ("combatant_id", "sheet.conditions")


def history(viewer: Viewer, character: Character, *, most: int, before: int | None = None) -> list[Entry]:
    """The newest first. A wizard's work is left to the log unless it marks the sheet for good."""
    sheet = Touch.of(Character, character.pk)
    kinds = (
        sheet.filter(how=Touch.How.BY_HAND).exclude(part__in=_PASSING),
        sheet.filter(part__in=[f"sheet.{key}" for key in _LASTING]),
        Touch.of(Dossier, character.pk),  # a dossier has its character's key
    )
    first, *rest = (
        each.filter(number__lt=before or LARGEST_ID).values_list("number", "action") for each in kinds
    )
    edits = first.union(*rest).order_by("-number", "-action")
    found: list[Entry] = []
    for start in count(0, most):
        batch = [pk for _, pk in edits[start : start + most]]
        found += entries_of(viewer, Action.objects.filter(pk__in=batch), most)
        if len(found) >= most or len(batch) < most:
            break
    return found[:most]
