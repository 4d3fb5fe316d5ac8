from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.accounts.access import Request
from campaign.campaigns.access import LARGEST_ID
from campaign.characters.models import Character
from campaign.characters.roster import party, played
from campaign.library.issuing import issued
from campaign.library.projection import ware_row
from campaign.library.shelves import Armoury
from campaign.play.gate import writing
from campaign.play.pages import done, page, render_live, tap, token_of, whole_number
from campaign.play.viewer import Viewer
from rules.story import GM_ONLY, Line


@page
def armoury(request: Request, viewer: Viewer) -> HttpResponse:
    bearers = [pc for pc in party(viewer.campaign) if viewer.acts_for(str(pc.pk))]
    bearer = bearers[0] if bearers and not viewer.is_gm else None
    if request.GET.get("for"):
        bearer = _bearer(viewer, request.GET["for"])
        bearers += [bearer] * (bearer not in bearers)
    who = bearer.profile if bearer else None
    context = Armoury(viewer).browsing(request.GET)
    context |= {
        "rows": [ware_row(ware, who) for ware in context["page"]],
        "bearers": {each.pk: each.name for each in bearers},
        "bearer": bearer and {"id": bearer.pk, "name": bearer.name},
    }
    return render_live(request, viewer, "library/armoury.html", context)


@tap
def issue(request: Request, viewer: Viewer, ware_id: int) -> HttpResponse:
    with writing(viewer, "", token=token_of(request)) as gate:
        ware = get_object_or_404(Armoury(viewer).rows(), pk=ware_id)
        character = _bearer(viewer, request.POST.get("for"))
        who = character.profile
        gate.action.title = f"{who}: from the armoury"
        character.store(gate, issued(who, ware.thing))
        gate.tell(Line(f"{who} gains {ware}.", audience=who.confidants if who.is_pc else GM_ONLY))
    return done(request, viewer)


def _bearer(viewer: Viewer, sent: str | None) -> Character:
    return played(viewer, whole_number(sent, "The character’s number", 1, LARGEST_ID))
