from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, signed_in
from campaign.advancement.models import experience_of
from campaign.campaigns.models import Campaign
from campaign.characters.fallen import deaths
from campaign.characters.party import party_cards
from campaign.encounters.finding import known_encounters
from campaign.encounters.models import Encounter
from campaign.journal.games.projection import next_game_card
from campaign.journal.models import Page
from campaign.journal.pages.reading import readable_pages
from campaign.play.cards import open_cards
from campaign.play.pages import page, render_live
from campaign.play.viewer import Viewer
from campaign.website.demo import make_demo
from rules.d100.editions import LINES

ENCOUNTERS_LISTED = 30
PAGES_LISTED = 3


def home(request: Request) -> HttpResponse:
    memberships = signed_in(request).memberships.select_related("campaign").order_by("campaign__name", "pk")
    campaigns = [
        {
            "name": each.campaign.name,
            "url": each.campaign.get_absolute_url(),
            "detail": f"{_game_of(each.campaign)} · {each.get_role_display()}",
        }
        for each in memberships
        if not each.campaign.removed
    ]
    deleted = [
        (each.campaign_id, each.campaign.name) for each in memberships if each.campaign.removed and each.is_gm
    ]
    return render(request, "website/home.html", {"campaigns": campaigns, "deleted": deleted})


@require_POST
def demo(request: Request) -> HttpResponse:
    user = signed_in(request)
    if not user.can_start_campaigns:
        raise PermissionDenied("Only the site's owner, or someone they allow, can start a campaign.")
    return redirect(make_demo(user))


@page
def campaign(request: Request, viewer: Viewer) -> HttpResponse:
    context = {
        "name": viewer.campaign.name,
        "line": _game_of(viewer.campaign),
        "d100": viewer.campaign.plays_d100,
        "cards": [card for card in open_cards(viewer) if card.yours or viewer.is_gm],
        "recaps": _latest(viewer, Page.Kind.RECAP),
        "handouts": _latest(viewer, Page.Kind.HANDOUT),
        **_encounters(viewer),
        **next_game_card(viewer),
        **(_living_and_fallen(viewer) if viewer.campaign.plays_d100 else {}),
    }
    return render_live(request, viewer, "website/campaign.html", context)


def _encounters(viewer: Viewer) -> dict[str, Any]:
    # By stage, backwards through the alphabet: running, prepared, ended.
    found = known_encounters(viewer).order_by("-stage", "-pk").values_list("pk", "kind", "name", "stage")
    listed = [
        {
            "id": pk,
            "name": name,
            "stage": stage,
            "url": reverse(f"{kind}:screen", args=[viewer.campaign.pk, pk]),
        }
        for pk, kind, name, stage in found[:ENCOUNTERS_LISTED]
    ]
    running = [each for each in listed if each["stage"] == Encounter.Stage.RUNNING]
    return {"running": running, "encounters": listed[len(running) :]}


def _living_and_fallen(viewer: Viewer) -> dict[str, Any]:
    context = party_cards(viewer, lambda character: experience_of(character).left)
    living = [card for card in context["party"] if not card.dead]
    dead = {int(card.who.id): card for card in context["party"] if card.dead}
    ends = deaths(viewer, dead)
    return context | {
        "party": living,
        "fallen": [(card, ends.get(pk)) for pk, card in dead.items()],
        "seated": viewer.is_gm or any(card.who.mine for card in living),
    }


def _latest(viewer: Viewer, kind: Page.Kind) -> list[dict[str, Any]]:
    found = readable_pages(viewer).filter(kind=kind).defer("text", "gm_text").order_by("-pk")
    return [
        {"title": each.title, "url": each.get_absolute_url(), "unshared": each.audience == Page.Audience.GM}
        for each in found[:PAGES_LISTED]
    ]


def _game_of(campaign: Campaign) -> str:
    return LINES[campaign.line].name if campaign.plays_d100 else "Miniatures"
