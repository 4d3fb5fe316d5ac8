"""Starting a battle, giving out its sides, and ending it."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request
from campaign.encounters.models import Encounter
from campaign.miniatures.battles import begin, begin_demo, changing, find_battle, state_of
from campaign.miniatures.forms import BattleForm
from campaign.miniatures.game import GAMES, Battle, game_called
from campaign.miniatures.units import known_units
from campaign.play.driver import withdraw_all
from campaign.play.gate import locked, writing
from campaign.play.pages import done, gm_page, gm_tap, tap, token_of
from campaign.play.seating import holder_sent, seat_at
from campaign.play.unfinished import minding_unfinished
from campaign.play.viewer import Viewer
from rules.record import Refused
from rules.story import Line, Tone


@gm_page
def new_battle(request: Request, viewer: Viewer, kind: str) -> HttpResponse:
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
def demo(request: Request, viewer: Viewer, kind: str) -> HttpResponse:
    with writing(viewer, "A battle begins", token=token_of(request)) as gate:
        battle = begin_demo(gate, game_called(kind))
    return done(request, viewer, battle.get_absolute_url())


@tap
def command(request: Request, viewer: Viewer, encounter_id: int, side: int) -> HttpResponse:
    with locked(viewer.campaign):
        battle, holder = find_battle(viewer, encounter_id), holder_sent(request, viewer)
        if holder and not (viewer.is_gm or GAMES[battle.kind].open_sides):
            raise Refused("In this game the GM gives out the sides.")
        sides = state_of(battle, Battle).sides
        if side >= len(sides):
            raise Http404
        seat_at(viewer, sides[side].seat, sides[side].label, holder)
    return done(request, viewer)


@gm_tap
@minding_unfinished("end the battle", cancels=True)
def end(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with changing(request, viewer, encounter_id, Battle, "The battle ends") as (gate, state):
        battle = gate.action.encounter
        assert battle
        withdraw_all(battle)
        gate.change(battle, stage=Encounter.Stage.ENDED.value)
        gate.tell(Line(f"{battle} is over. {state.verdict}".strip(), Tone.NOTE))
    return done(request, viewer)
