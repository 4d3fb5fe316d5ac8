from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.characters.party import party_cards, seat
from campaign.characters.roster import adversaries
from campaign.play.cards import open_cards
from campaign.play.pages import done, page, render_live, tap, whole_number
from campaign.play.viewer import Viewer

NOBODY = "nobody"


@page
def roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = party_cards(viewer) | {"fate_name": viewer.campaign.ruleset.numbers.fate_name}
    context["cards"] = [card for card in open_cards(viewer) if card.asks]
    if viewer.is_gm:
        context["adversaries"] = [each.profile for each in adversaries(viewer.campaign)]
    return render_live(request, viewer, "characters/roster.html", context)


@tap
def take(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    """Take a character and go to their page. With `member`, hand them to that member, or to nobody."""
    chosen = request.POST.get("member")
    if chosen is None:
        seat(viewer, character_id, viewer.member.pk)
        return done(request, viewer, reverse("website:character", args=[viewer.campaign.pk, character_id]))
    seat(viewer, character_id, None if chosen == NOBODY else whole_number(chosen, "The player", 1, 2**62))
    return done(request, viewer)
