from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.accounts.access import signed_in
from campaign.campaigns.forms import StartCampaignForm


def start(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not user.can_start_campaigns:
        raise PermissionDenied(
            "Starting a campaign needs the site owner's leave. Ask them to allow it, under People."
        )
    form = StartCampaignForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "campaigns/start.html", {"form": form})
    return redirect(form.start(gm=user))
