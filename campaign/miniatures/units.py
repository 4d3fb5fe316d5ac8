"""The units that a viewer may see, use and change."""

from django.db.models import QuerySet

from campaign.miniatures.models import Unit
from campaign.play.viewer import Viewer


def known_units(viewer: Viewer) -> QuerySet[Unit]:
    units = Unit.objects.filter(campaign_id=viewer.campaign.pk, removed=False).order_by("name", "pk")
    return units if viewer.is_gm else units.filter(gm_only=False)


def may_change(viewer: Viewer, unit: Unit) -> bool:
    return viewer.is_gm or unit.owner_id == viewer.member.pk
