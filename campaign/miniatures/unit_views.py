"""The list of each game's units and battles, and the unit editor's page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.encounters.finding import under_way
from campaign.miniatures.game import GAMES, Game, game_called
from campaign.miniatures.models import Unit
from campaign.miniatures.unit_editor import UnitEditor
from campaign.miniatures.units import known_units
from campaign.miniatures.versions import version_of
from campaign.play.gate import writing
from campaign.play.pages import done, gm_tap, page, render_live, token_of
from campaign.play.viewer import Viewer
from rules.record import to_data
from rules.story import GM_ONLY, Line


@page
def units(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    kept, battles = list(known_units(viewer)), under_way(viewer)
    games = [
        {
            "game": game,
            "battles": [(each.name, each.get_absolute_url()) for each in battles if each.kind == game.kind],
            "pages": [
                (label, reverse(route, args=[viewer.campaign.pk])) for label, route in game.pages.items()
            ],
            "units": [
                {
                    "id": unit.pk,
                    "name": unit.name,
                    "line": game.describe(game.stats_of(unit)),
                    "gm_only": unit.gm_only,
                }
                for unit in kept
                if unit.game == game.kind
            ],
        }
        for game in GAMES.values()
    ]
    return render_live(request, viewer, "miniatures/units.html", {"games": games})


@page
def new_unit(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    return _edit(request, viewer, game_called(kind), None)


@page
def edit_unit(request: HttpRequest, viewer: Viewer, unit_id: int) -> HttpResponse:
    unit = get_object_or_404(known_units(viewer), pk=unit_id)
    return _edit(request, viewer, game_called(unit.game), unit)


def _edit(request: HttpRequest, viewer: Viewer, game: Game[Any], unit: Unit | None) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    more = request.POST.get("more")
    initial = to_data(game.stats_of(unit)) | {"gm_only": unit.gm_only} if unit else {}
    editor = UnitEditor(
        game, UnitEditor.with_more_rows(request.POST, more) if more else data, initial, gm=viewer.is_gm
    )
    opened, back = (
        request.POST.get("opened", _version(unit)),
        reverse("miniatures:units", args=[viewer.campaign.pk]),
    )
    if more:
        editor.hold_judgement()
    elif data is not None and (stats := editor.stats()):
        gm_only = editor.name.cleaned_data.get("gm_only", False)
        gm_only = gm_only or (unit is None and viewer.is_gm and game.is_secret(stats))
        with writing(viewer, f"{stats.name} is saved", secret=gm_only, token=token_of(request)) as gate:
            if unit is None or "copy" in data:
                gate.add(Unit(gm_only=gm_only, **game.columns(stats)))
            else:
                unit.refresh_from_db()
                if opened != (opened := _version(unit)):
                    editor.error = (
                        "Someone else changed this while you were editing. Save again to use yours."
                    )
                else:
                    gate.change(unit, gm_only=gm_only, **game.columns(stats))
            if not editor.error:
                gate.tell(Line(game.describe(stats)))
                return done(request, viewer, back)
    context = {"editor": editor, "game": game, "unit_id": unit and unit.pk, "opened": opened, "back": back}
    context["notes"] = unit.notes if unit else ""
    status = 422 if editor.error else 200
    return render(request, "miniatures/unit.html", context | {"at": viewer.campaign.sequence}, status=status)


def _version(unit: Unit | None) -> str:
    return version_of(unit and (unit.name, unit.stats))


@gm_tap
def remove_unit(request: HttpRequest, viewer: Viewer, unit_id: int) -> HttpResponse:
    with writing(viewer, "A unit is removed", token=token_of(request)) as gate:
        unit = get_object_or_404(known_units(viewer), pk=unit_id)
        gate.change(unit, removed=True)
        gate.tell(Line(f"{unit} is removed. It is in the bin.", audience=GM_ONLY))
    return done(request, viewer, reverse("miniatures:units", args=[viewer.campaign.pk]))
