from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.campaigns.members import changing_members
from campaign.campaigns.models import Campaign, Membership


class MembershipInline(admin.TabularInline):
    """The owner's way to rescue a campaign whose only GM has gone."""

    model = Membership
    extra = 1


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin):
    list_display = ["name", "line"]
    search_fields = ["name"]
    # Rules are changed on the campaign's own page, which checks them.
    readonly_fields = ["line", "house_rules", "rule_changes", "gm_confirms", "hints"]
    inlines = [MembershipInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return super().get_queryset(request).filter(arrival=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Campaign, form: object, change: bool) -> None:
        # A whole save would write back a sequence number that play may have raised since.
        with changing_members(obj.pk):
            obj.save(update_fields=["name"])
