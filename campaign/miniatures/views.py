import zlib
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.encounters.finding import known_encounters
from campaign.miniatures.battle_form import BattleForm
from campaign.miniatures.battles import begin, begin_demo, sides_of
from campaign.miniatures.game import GAMES, Game, game_called
from campaign.miniatures.models import Unit
from campaign.miniatures.unit_editor import UnitEditor
from campaign.miniatures.units import known_units
from campaign.play.driver import withdraw_all
from campaign.play.gate import locked, writing
from campaign.play.models import Encounter
from campaign.play.pages import done, gm_page, gm_tap, page, render_live, tap, token_of
from campaign.play.seating import holder_sent, seat_at
from campaign.play.viewer import Viewer
from rules.record import Refused, to_data
from rules.story import GM_ONLY, Line, Tone


@page
def units(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    kept = list(known_units(viewer))
    games = [
        {
            "game": game,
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
    return str(zlib.crc32(repr(unit and (unit.name, to_data(unit.stats))).encode()))


@gm_tap
def remove_unit(request: HttpRequest, viewer: Viewer, unit_id: int) -> HttpResponse:
    with writing(viewer, "A unit is removed", token=token_of(request)) as gate:
        unit = get_object_or_404(known_units(viewer), pk=unit_id)
        gate.change(unit, removed=True)
        gate.tell(Line(f"{unit} is removed. It is in the bin.", audience=GM_ONLY))
    return done(request, viewer, reverse("miniatures:units", args=[viewer.campaign.pk]))


@gm_page
def new_battle(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    game = game_called(kind)
    form = BattleForm(
        game, list(known_units(viewer).filter(game=kind)), request.POST if request.method == "POST" else None
    )
    if form.is_valid():
        try:
            with writing(viewer, "A battle begins", token=token_of(request)) as gate:
                battle = begin(
                    gate, game, form.cleaned_data["name"], (form.army("first"), form.army("second"))
                )
            return done(request, viewer, battle.get_absolute_url())
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "game": game, "at": viewer.campaign.sequence}
    return render(request, "miniatures/battle.html", context, status=422 if form.errors else 200)


@gm_tap
def demo(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    with writing(viewer, "A battle begins", token=token_of(request)) as gate:
        battle = begin_demo(gate, game_called(kind))
    return done(request, viewer, battle.get_absolute_url())


@tap
def command(request: HttpRequest, viewer: Viewer, encounter_id: int, side: int) -> HttpResponse:
    with locked(viewer.campaign):
        battle, holder = _battle(viewer, encounter_id), holder_sent(request, viewer)
        if holder and not (viewer.is_gm or GAMES[battle.kind].open_sides):
            raise Refused("In this game the GM gives out the sides.")
        sides = sides_of(battle)
        if side >= len(sides):
            raise Http404
        seat_at(viewer, sides[side].seat, sides[side].label, holder)
    return done(request, viewer)


@gm_tap
def end(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with writing(viewer, "The battle ends", token=token_of(request)) as gate:
        gate.action.encounter = battle = _battle(viewer, encounter_id)
        if not battle.running:
            raise Refused("This battle is over.")
        withdraw_all(battle)
        gate.change(battle, stage=Encounter.Stage.ENDED.value)
        gate.tell(Line(f"{battle} is over.", Tone.NOTE))
    return done(request, viewer)


def _battle(viewer: Viewer, encounter_id: int) -> Encounter:
    return get_object_or_404(known_encounters(viewer), kind__in=GAMES, pk=encounter_id)
