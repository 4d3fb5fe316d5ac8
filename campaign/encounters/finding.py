"""The encounters that a viewer knows of."""

from django.db.models import QuerySet
from django.http import Http404

from campaign.play.gate import is_unannounced
from campaign.play.models import Encounter
from campaign.play.rows import by_id, where
from campaign.play.viewer import Viewer


def known_encounters(viewer: Viewer) -> QuerySet[Encounter]:
    found = Encounter.objects.filter(campaign_id=viewer.campaign.pk, removed=False)
    return found if viewer.is_gm else found.exclude(stage=Encounter.Stage.PREPARED)


def under_way(viewer: Viewer) -> list[Encounter]:
    running = Encounter.Stage.RUNNING.value
    return where(Encounter, "campaign_id = %s AND stage = %s AND NOT removed", viewer.campaign.pk, running)


def find_encounter(viewer: Viewer, kind: str, encounter_id: int) -> Encounter:
    for encounter in by_id(Encounter, viewer.campaign.pk, [encounter_id]):
        if (
            encounter.kind == kind
            and not encounter.removed
            and (viewer.is_gm or not is_unannounced(encounter))
        ):
            return encounter
    raise Http404
