from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts.access import signed_in
from campaign.campaigns.models import Campaign
from campaign.characters.party import party_cards
from campaign.encounters.finding import known_encounters
from campaign.play.cards import open_cards
from campaign.play.pages import page, render_live
from campaign.play.viewer import Viewer
from campaign.website.demo import make_demo
from rules.d100.lines import LINES

ENCOUNTERS_LISTED = 30


def home(request: HttpRequest) -> HttpResponse:
    memberships = signed_in(request).memberships.select_related("campaign").order_by("campaign__name")
    campaigns = [
        {
            "name": each.campaign.name,
            "url": each.campaign.get_absolute_url(),
            "detail": f"{_game_of(each.campaign)} · {each.get_role_display()}",
        }
        for each in memberships
    ]
    return render(request, "website/home.html", {"campaigns": campaigns})


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not user.can_start_campaigns:
        raise PermissionDenied("Only the site's owner, or someone they allow, can start a campaign.")
    return redirect(make_demo(user))


@page
def campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # By stage, backwards through the alphabet: running, prepared, ended.
    found = known_encounters(viewer).order_by("-stage", "-pk").values_list("pk", "kind", "name", "stage")
    context = {
        "name": viewer.campaign.name,
        "line": _game_of(viewer.campaign),
        "d100": viewer.campaign.plays_d100,
        "encounters": [
            {"name": name, "stage": stage, "url": reverse(f"{kind}:screen", args=[viewer.campaign.pk, pk])}
            for pk, kind, name, stage in found[:ENCOUNTERS_LISTED]
        ],
        "cards": [card for card in open_cards(viewer) if card.yours],
    }
    return render_live(
        request,
        viewer,
        "website/campaign.html",
        context | (party_cards(viewer) if viewer.campaign.plays_d100 else {}),
    )


def _game_of(campaign: Campaign) -> str:
    return LINES[campaign.line].name if campaign.plays_d100 else "Miniatures"
