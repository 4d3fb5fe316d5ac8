"""The designer's pages: the charts, and the report on the author's aims."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.accounts.access import Request
from campaign.miniatures.evasion.chart_form import ChartForm
from campaign.miniatures.evasion.forms import ReportForm
from campaign.miniatures.evasion.game import Evasion
from campaign.miniatures.evasion.state import KIND, charts_of
from campaign.miniatures.units import known_units, version_of
from campaign.play.gate import writing
from campaign.play.pages import done, page, token_of, valid
from campaign.play.viewer import Viewer
from rules.evasion.charts import NO_SAVE, Charts
from rules.evasion.report import AIMS, report
from rules.record import Refused, to_data
from rules.story import Line, Tone, counted


@page
def charts(request: Request, viewer: Viewer) -> HttpResponse:
    campaign, posted, error = viewer.campaign, request.method == "POST", ""
    if posted and not viewer.is_gm:
        raise PermissionDenied("Only a GM changes the charts.")
    reset = "reset" in request.POST
    form = ChartForm(request.POST if posted and not reset else None, charts_of(campaign))
    opened = request.POST.get("opened", version_of(charts_of(campaign)))
    if reset or form.is_valid():
        with writing(viewer, "Evasion's charts change", token=token_of(request)) as gate:
            campaign.refresh_from_db(fields=["game_settings"])
            old, new = charts_of(campaign), Charts() if reset else form.charts()
            if not reset and opened != (opened := version_of(old)):
                error = "Not saved. Someone else changed the charts meanwhile. Save again to use yours."
            elif new != old:
                gate.change(campaign, game_settings=campaign.game_settings | {KIND: to_data(new)})
                gate.tell(Line(_summary(new), Tone.NOTE))
        if not error:
            return done(request, viewer, request.path)
    context = {
        "form": form,
        "error": error,
        "summary": _summary(charts_of(campaign)),
        "gm": viewer.is_gm,
        "opened": opened,
        "at": campaign.sequence,
        "back": reverse("miniatures:units", args=[campaign.pk]),
    }
    return render(request, "evasion/charts.html", context, status=422 if posted else 200)


def _summary(charts: Charts) -> str:
    changes = {"cell": len(charts.hit) + len(charts.save), "terrain": len(charts.terrain)}
    changed = " and ".join(counted(number, noun) for noun, number in changes.items() if number)
    digging = "adds a fixed value" if charts.fixed_values else "doubles Evasion"
    return f"Changed from the stand-ins: {changed or 'nothing'}. Digging in {digging}."


@page
def designers_report(request: Request, viewer: Viewer) -> HttpResponse:
    units = {str(unit.pk): Evasion().stats_of(unit) for unit in known_units(viewer).filter(game=KIND)}
    form = ReportForm(request.GET, units)
    context: dict[str, Any] = {"form": form, "aims": AIMS, "no_save": NO_SAVE}
    try:
        valid(form)
        context["findings"] = report(charts_of(viewer.campaign), *form.chosen())
    except Refused as refusal:
        context["error"] = str(refusal)
    return render(request, "evasion/report.html" + ("#report" if request.htmx else ""), context)
