"""Filling a library from the starter set, or from another of the GM's campaigns."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse

from campaign.accounts.access import Request
from campaign.library.shelves import Shelf, add_starter_set, other_campaigns
from campaign.play.gate import writing
from campaign.play.pages import done, gm_tap
from campaign.play.viewer import Viewer
from rules.record import Refused


@gm_tap
def starter_set(request: Request, viewer: Viewer) -> HttpResponse:
    with writing(viewer, "The starter set") as gate:
        wares, npcs = add_starter_set(gate, viewer)
    if wares or npcs:
        messages.success(request, f"Added {wares} to the armoury and {npcs} to the bestiary.")
    else:
        messages.success(request, "The whole starter set is here already.")
    return done(request, viewer)


@gm_tap
def copy(request: Request, viewer: Viewer, shelf: type[Shelf[Any]]) -> HttpResponse:
    """The entries that are ticked, or with `all`, everything that the search found."""
    sent = request.POST
    member = next((each for each in other_campaigns(viewer) if str(each.campaign_id) == sent.get("to")), None)
    if member is None:
        raise Http404
    ticked = set(sent.getlist("entry"))
    offered = [row for row in shelf(viewer).found(sent) if "all" in sent or str(row.pk) in ticked]
    if not offered:
        raise Refused("Tick the entries to copy first.")
    there = Viewer(member)
    with writing(there, f"Copied from {viewer.campaign}") as gate:
        added = shelf(there).take_in(gate, offered)
    skipped = f" Left out {len(offered) - added}, since it has those names already." * (added < len(offered))
    messages.success(request, f"Copied {added} to {there.campaign}.{skipped}")
    return done(request, viewer)
