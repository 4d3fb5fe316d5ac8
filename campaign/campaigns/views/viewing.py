"""Starting and ending a GM's look through a player's eyes. `access` does the looking."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request
from campaign.campaigns.access import own_membership, players_of, viewing_key
from campaign.campaigns.returning import way_back


def view_as(request: Request, campaign_id: int) -> HttpResponse:
    member = own_membership(request, campaign_id)
    if not member.is_gm:
        raise PermissionDenied(f"Only a GM of {member.campaign} can do that.")
    players, back = players_of(member.campaign), way_back(request, campaign_id, "website:campaign")
    if request.method == "POST":
        for player in players:
            if str(player.pk) == request.POST.get("member"):
                request.session[viewing_key(campaign_id)] = player.pk
                return redirect(back)
        messages.error(request, "That is no longer one of the players. Pick another.")
    request.member = member  # type: ignore[attr-defined]  # for base.html
    return render(request, "campaigns/view_as.html", {"players": players, "back": back})


@require_POST
def stop_viewing(request: Request, campaign_id: int) -> HttpResponse:
    own_membership(request, campaign_id)
    request.session.pop(viewing_key(campaign_id), None)
    return redirect(way_back(request, campaign_id, "website:campaign"))
