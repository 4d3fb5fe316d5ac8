from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request
from campaign.encounters.actions.cast import fight_of
from campaign.encounters.actions.forms import LISTS, ReadyActionForm
from campaign.encounters.actions.wizards import wizard_for
from campaign.play.pages import page
from campaign.play.planning import plan_page, run_again, sent
from campaign.play.viewer import Viewer
from rules.d100.actions.catalogue import READY_ACTIONS, search

SEARCH = "actions/search.html"


@page
def find(request: Request, viewer: Viewer) -> HttpResponse:
    query = request.GET.get("q", "")[:80]
    topics = search(viewer.campaign.ruleset.numbers, query, by_gm=viewer.is_gm)
    context = {"query": query, "topics": topics, "actor": request.GET.get("actor")}
    return render(request, f"{SEARCH}#found" if request.htmx else SEARCH, context)


@page
def plan(request: Request, viewer: Viewer, key: str) -> HttpResponse:
    if key not in READY_ACTIONS:
        raise Http404
    ready_action, given = READY_ACTIONS[key].worded(viewer.campaign.ruleset.numbers), sent(request)
    if ready_action.gm_only and not viewer.is_gm:
        raise PermissionDenied("Only a GM can do that.")
    wizard = wizard_for(ready_action)
    again = run_again(request, viewer, wizard)
    data: dict[str, Any] = {name: given.getlist(name) if name in LISTS else given[name] for name in given}
    if again and "filled" not in data:
        data = dict(again.plan)
    form = ReadyActionForm(data, viewer, ready_action, choosing=request.method != "POST")
    chases = form.cast.runners
    fight = fight_of(form.actor) or chases.get(form.who.id) or chases.get(data.get("target", ""))
    then = fight if fight and viewer.is_gm else form.actor
    return plan_page(
        request,
        viewer,
        wizard,
        form,
        "actions/plan.html",
        {"ready_action": ready_action},
        encounter=fight,
        again=again,
        then=then.get_absolute_url(),
    )
