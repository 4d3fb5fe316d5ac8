"""The encounters that a viewer knows of."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.encounters.models import Encounter
from campaign.play.viewer import Viewer


def known_encounters(viewer: Viewer) -> QuerySet[Encounter]:
    found = Encounter.objects.filter(campaign_id=viewer.campaign.pk, removed=False)
    return found if viewer.is_gm else found.exclude(stage=Encounter.Stage.PREPARED)


def under_way(viewer: Viewer) -> list[Encounter]:
    """Everyone knows of these."""
    running = Encounter.Stage.RUNNING
    return list(Encounter.objects.filter(campaign_id=viewer.campaign.pk, removed=False, stage=running))


def find_encounter(viewer: Viewer, kind: str, encounter_id: int) -> Encounter:
    return get_object_or_404(known_encounters(viewer), pk=encounter_id, kind=kind)
