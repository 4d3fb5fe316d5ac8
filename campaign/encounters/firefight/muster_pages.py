"""What the GM's views of a fight's muster share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request
from campaign.encounters.finding import find_encounter
from campaign.encounters.firefight.state import KIND
from campaign.encounters.models import Encounter
from campaign.play.gate import Gate, writing
from campaign.play.pages import token_of
from campaign.play.viewer import Viewer


@contextmanager
def changing(
    request: Request, viewer: Viewer, encounter_id: int, title: str
) -> Iterator[tuple[Gate, Encounter]]:
    with writing(viewer, title, token=token_of(request)) as gate:
        gate.action.encounter = encounter = find_encounter(viewer, KIND, encounter_id)
        yield gate, encounter


def popover(request: Request, viewer: Viewer, template: str, context: dict[str, Any]) -> HttpResponse:
    context |= {"at": viewer.campaign.sequence, "popover": template}
    return render(request, template if request.htmx else "play/popover_page.html", context)
