from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaign.play.models import Action


class ReadOnly(admin.ModelAdmin):
    """Play state changes only through the gate, or undo could not be trusted."""

    list_display = ["__str__", "campaign"]
    list_filter = ["campaign"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with its whole campaign, which the admin asks about from the campaign's own pages."""
        match = request.resolver_match
        return bool(match and (match.url_name or "").startswith("campaigns_campaign_"))


admin.site.register(Action, ReadOnly)
