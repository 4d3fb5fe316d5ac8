"""A deleted campaign is closed to everyone, and waits in its GMs' list of campaigns."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, signed_in
from campaign.campaigns.access import gm_view
from campaign.campaigns.members import changing_members
from campaign.campaigns.models import Campaign, Membership, Role


@gm_view
def delete(request: Request, member: Membership) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaigns/delete.html", {"campaign": member.campaign})
    _mark(member.campaign, removed=True)
    messages.success(request, f"{member.campaign} is deleted. You can take it back below.")
    return redirect("website:home")


@require_POST
def take_back(request: Request, campaign_id: int) -> HttpResponse:
    run = Campaign.objects.filter(memberships__user=signed_in(request), memberships__role=Role.GM)
    campaign = get_object_or_404(run, pk=campaign_id)
    _mark(campaign, removed=False)
    messages.success(request, f"{campaign} is back, as it was.")
    return redirect(campaign)


def _mark(campaign: Campaign, *, removed: bool) -> None:
    with changing_members(campaign.pk):
        Campaign.objects.filter(pk=campaign.pk).update(removed=removed)
