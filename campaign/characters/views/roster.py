from django.http import HttpResponse
from django.urls import reverse

from campaign.accounts.access import Request
from campaign.characters.party import party_cards, seat
from campaign.characters.roster import adversaries
from campaign.play.cards import open_cards
from campaign.play.pages import done, page, render_live, tap
from campaign.play.seating import holder_sent
from campaign.play.viewer import Viewer


@page
def roster(request: Request, viewer: Viewer) -> HttpResponse:
    context = party_cards(viewer)
    context["cards"] = [card for card in open_cards(viewer) if card.asks]
    if viewer.is_gm:
        context["adversaries"] = adversaries(viewer.campaign).count()
    return render_live(request, viewer, "characters/roster.html", context)


@tap
def take(request: Request, viewer: Viewer, character_id: int) -> HttpResponse:
    """Take a character and go to their page. With `member`, hand them to that member, or to nobody."""
    seat(viewer, character_id, holder_sent(request, viewer), pass_on_notes="notes" in request.POST)
    own_page = reverse("characters:character", args=[viewer.campaign.pk, character_id])
    return done(request, viewer, "" if "member" in request.POST else own_page)
