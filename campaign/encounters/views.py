"""Putting a fight, a chase or a battle in the bin."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.accounts.access import Request
from campaign.encounters.finding import known_encounters
from campaign.play.gate import writing
from campaign.play.pages import done, gm_tap, token_of
from campaign.play.viewer import Viewer
from rules.record import Refused
from rules.story import GM_ONLY, Line


@gm_tap
def discard(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with writing(viewer, "An encounter is discarded", token=token_of(request)) as gate:
        gate.action.encounter = encounter = get_object_or_404(known_encounters(viewer), pk=encounter_id)
        if encounter.running:
            raise Refused(f"{encounter} is still running. End it before discarding it.")
        gate.change(encounter, removed=True)
        gate.tell(Line(f"{encounter} is discarded. It is in the bin.", audience=GM_ONLY))
    messages.success(request, f"{encounter} is in the bin, where you can take it back.")
    return done(request, viewer, viewer.campaign.get_absolute_url())
