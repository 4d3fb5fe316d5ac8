from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from campaign.accounts.models import User

admin.site.site_header = admin.site.site_title = "Fateburn admin"
admin.site.unregister(Group)  # roles belong to campaigns


@admin.register(User)
class UserAdmin(admin.ModelAdmin):
    list_display = ["username", "is_superuser", "may_start_campaigns", "is_active", "last_login"]
    search_fields = ["username"]
    fields = ["username", "may_start_campaigns", "is_active", "is_superuser"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """An owner cannot lock themselves out."""
        return ["is_active", "is_superuser"] if obj == request.user else []

    def has_add_permission(self, request: HttpRequest) -> bool:
        """People arrive by invitation, and choose their own password."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting could leave a campaign without its GM. Untick "may sign in" instead."""
        return False
