"""The forecast's page, and the chain of requests that fills it in."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from campaign.accounts.access import Request
from campaign.encounters.finding import find_encounter
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND
from campaign.encounters.models import Encounter
from campaign.odds.forecast.batches import Order, Work, advance, carried
from campaign.odds.forecast.forms import ForecastForm
from campaign.odds.forecast.projection import figures
from campaign.play.pages import gm_page, gm_tap
from campaign.play.viewer import Viewer
from rules.d100.forecast.scene import MOST_ROUNDS, Policy
from rules.record import Refused


@gm_page
def show(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """The page comes with its first batch."""
    form = _form(request, viewer, encounter_id)
    context = {
        "form": form,
        "encounter": form.fight.encounter,
        "policies": list(Policy),
        "most_rounds": MOST_ROUNDS,
    }
    if order := _order(form):
        context |= _shown(request, form, order, advance(order, Work(order.fingerprint)))
    return render(request, "forecast/page.html", context)


@gm_tap
def batch(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """A POST only because the work so far is too long for an address."""
    form = _form(request, viewer, encounter_id)
    if not (order := _order(form)):
        return HttpResponseClientRefresh()  # the whole page says why
    fingerprint, stopped = order.fingerprint, "stop" in request.POST
    so_far = carried(request.POST.get("work", ""), fingerprint)
    work = so_far or Work(fingerprint)
    context = _shown(request, form, order, work if stopped else advance(order, work))
    restarted = so_far is None or "restarted" in request.POST
    return render(request, "forecast/figures.html", context | {"stopped": stopped, "restarted": restarted})


def _form(request: Request, viewer: Viewer, encounter_id: int) -> ForecastForm:
    return ForecastForm(viewer.campaign, Fight(find_encounter(viewer, KIND, encounter_id)), request.GET)


def _order(form: ForecastForm) -> Order | None:
    """Or else the form has the reason."""
    valid = form.is_valid()
    try:
        if form.fight.encounter.stage == Encounter.Stage.ENDED:
            raise Refused("This fight is over. To forecast it afresh, choose Reuse on its screen.")
        return form.order() if valid else None
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return None


def _shown(request: Request, form: ForecastForm, order: Order, work: Work) -> dict[str, Any]:
    encounter = form.fight.encounter
    address = reverse("forecast:batch", args=[encounter.campaign_id, encounter.pk])
    return figures(order.scene, work) | {
        "order": order,
        "fate": order.scene.rules.numbers.fate_name,
        "played": work.totals.fights,
        "finished": work.finishes(order),
        "work": work.signed(),
        "step": f"{work.fingerprint[:16]}-{len(work.threats)}-{work.totals.fights}-{work.bout.rounds}",
        "next_batch": f"{address}?{request.GET.urlencode()}",
    }
