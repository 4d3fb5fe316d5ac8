from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request
from campaign.campaigns.models import Campaign
from campaign.encounters.finding import find_encounter
from campaign.miniatures.battles import changing, remember, render_battle, state_of, under_way
from campaign.miniatures.ogres.forms import HordeForm, RingForm
from campaign.miniatures.ogres.projection import rows, token
from campaign.miniatures.ogres.state import KIND, MOST_RINGS, Settings, Skirmish, in_play, seated, settings_of
from campaign.miniatures.ogres.wizards import Everyone, RollingInitiative, catch_up
from campaign.play import driver
from campaign.play.gate import Gate, locked
from campaign.play.merging import one_change
from campaign.play.open_action import throw
from campaign.play.pages import done, gm_tap, page, tap, token_of, valid, whole_number
from campaign.play.seating import holder_sent, seat_at
from campaign.play.unfinished import minding_unfinished
from campaign.play.viewer import Viewer
from rules.ogres.attack import D20
from rules.ogres.figure import MOST_WOUNDS, Figure, Role, Stats
from rules.ogres.harm import KILL, change_wounds, toggle_ring
from rules.ogres.rounds import give_medical_help
from rules.record import Refused, to_data
from rules.story import Line, Tone, counted


@page
def screen(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    state = seated(viewer.campaign, state_of(battle, Skirmish))
    tracker = rows(viewer, state)
    acting = next((row for row in tracker if row.acting), None)
    context = {
        "rows": tracker,
        "acting": acting,
        "round": state.turn.round,
        "turn": _turn_mark(state),
        "status": _status(state) if state.turn.round else "Waiting for initiative",
        "buttons": "ogres/buttons.html",
        "medic": _may_give_help(viewer, state),
        "settings": settings_of(viewer.campaign),
        "horde_form": HordeForm([side.label for side in state.sides]),
        "ring_form": RingForm(auto_id="ring_%s"),
    }
    return render_battle(request, viewer, battle, state, context)


@page
def tools(request: Request, viewer: Viewer, encounter_id: int, figure: str) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    state = in_play(viewer.campaign, battle)
    found, slot = _own(viewer, state, figure), state.slot(figure)
    context = {
        "popover": "ogres/tools.html",
        "token": token(viewer, state, found),
        "url": f"{battle.get_absolute_url()}figures/{figure}/",
        "rings": [
            (colour, ring[0].upper(), ring, ring in found.rings) for ring, colour in state.rings.items()
        ],
        "initiative": slot[0].initiative,
        "holder": viewer.taken.get(state.own_seat(slot)),
        "mine": state.own_seat(slot) in viewer.seats,
        "members": viewer.campaign.memberships.values_list("pk", "user__username") if viewer.is_gm else [],
        "gm": viewer.is_gm,
        "at": viewer.campaign.sequence,
    }
    return render(request, "ogres/tools.html" if request.htmx else "play/popover_page.html", context)


@gm_tap
def roll_initiative(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    driver.start(viewer, RollingInitiative, Everyone(), encounter=battle, token=token_of(request))
    return done(request, viewer)


@tap
@minding_unfinished("end the turn")
def next_turn(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with _changing(request, viewer, encounter_id, "Next turn") as (gate, state):
        if not state.turn.round:
            raise Refused("Roll initiative first.")
        if request.POST.get("turn") != _turn_mark(state):
            raise Refused("That turn has already ended.")
        if not viewer.is_gm:
            _own(viewer, seated(viewer.campaign, state), state.turn.acting or "")
        remember(gate, after := state.next_turn())
        gate.tell(Line(f"{_status(after)}.", Tone.NOTE))
    return done(request, viewer)


@tap
def adjust(request: Request, viewer: Viewer, encounter_id: int, figure: str) -> HttpResponse:
    """Wounds, rings and initiative, by hand."""
    what = request.POST.get("what")
    with _changing(request, viewer, encounter_id, "A change by hand") as (gate, state):
        found = _own(viewer, seated(viewer.campaign, state), figure)
        if what in {"wound", "heal"}:
            amount = whole_number(request.POST.get("amount"), "Wounds", 1, MOST_WOUNDS)
            changed = gate.play(change_wounds(found, amount if what == "wound" else -amount))
        elif (ring := request.POST.get("ring", "")) in state.rings:
            changed = gate.play(toggle_ring(found, ring))
        elif what == "initiative" and viewer.is_gm:
            score = whole_number(request.POST.get("amount"), "Initiative", -99, 99)
            changed = state.slot(figure)[0].but(initiative=score)
            gate.tell(Line(f"{changed.horde or changed} acts on {score}."))
        else:
            raise Refused("That is not a change that you can make to a figure.")
        remember(gate, state.with_figures([changed]))
    return done(request, viewer)


@tap
def medical_help(request: Request, viewer: Viewer, encounter_id: int, figure: str) -> HttpResponse:
    with _changing(request, viewer, encounter_id, "Medical help") as (gate, state):
        if not _may_give_help(viewer, seated(viewer.campaign, state)):
            raise Refused("Medical help takes a figure of yours that is standing.")
        remember(gate, state.with_figures([gate.play(give_medical_help(state.figure(figure)))]))
    return done(request, viewer)


@tap
def ask_saves(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """For a save whose question was cancelled or undone."""
    with locked(viewer.campaign):
        catch_up(viewer, find_encounter(viewer, KIND, encounter_id))
    return done(request, viewer)


@tap
def seat(request: Request, viewer: Viewer, encounter_id: int, figure: str) -> HttpResponse:
    with locked(viewer.campaign):
        battle = find_encounter(viewer, KIND, encounter_id)
        state, holder = under_way(battle, Skirmish), holder_sent(request, viewer)
        slot = state.slot(figure)
        if holder and not viewer.is_gm and slot[0].stats.role is not Role.HERO:
            raise Refused(f"Only a GM can hand out {slot[0]}.")
        seat_at(viewer, state.own_seat(slot), str(slot[0]), holder)
        catch_up(viewer, battle)
    return done(request, viewer)


@gm_tap
def add_horde(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with _changing(request, viewer, encounter_id, "A horde arrives") as (gate, state):
        typed = valid(HordeForm([side.label for side in state.sides], request.POST))
        mook = Stats(typed["name"], Role.MOOK, level=typed["wounds"], ac=typed["ac"])
        score = throw(D20)[0] if state.turn.round else None
        remember(gate, state.with_horde(mook, typed["count"], typed["side"], score))
        acting = f", acting on {score}" if score else ""
        gate.tell(
            Line(f"{state.horde_name(mook.name)}: {counted(typed['count'], 'figure')}{acting}.", Tone.BAD)
        )
    return done(request, viewer)


@gm_tap
def name_ring(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with _changing(request, viewer, encounter_id, "A new ring") as (gate, state):
        typed = valid(RingForm(request.POST))
        name, colour = typed["name"], typed["colour"]
        if name.lower() in {each.lower() for each in (*state.rings, KILL, "None")}:
            raise Refused(f"“{name}” is already in use. Give the ring another name.")
        if len(state.rings) >= MOST_RINGS:
            raise Refused(f"A battle has at most {MOST_RINGS} kinds of ring beside wounds.")
        remember(gate, state.but(rings=state.rings | {name: colour}))
        gate.tell(Line(f"A {colour} ring stands for: {name}.", Tone.NOTE))
    return done(request, viewer)


@gm_tap
def change_settings(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with _changing(request, viewer, encounter_id, "Skirmish settings") as (gate, _):
        campaign = Campaign.objects.get(pk=viewer.campaign.pk)
        ticked = one_change(request.POST, settings_of(campaign).besides())
        chosen = Settings("mercy" in ticked, "spells_on_d20" in ticked)
        gate.change(campaign, game_settings=campaign.game_settings | {KIND: to_data(chosen)})
        spells = "a d20" if chosen.spells_on_d20 else "percentile dice"
        gate.tell(Line(f"Mercy is {'on' if chosen.mercy else 'off'}, and spells use {spells}.", Tone.NOTE))
    return done(request, viewer)


@contextmanager
def _changing(
    request: Request, viewer: Viewer, encounter_id: int, title: str
) -> Iterator[tuple[Gate, Skirmish]]:
    """Any change may leave someone dying, or past saving."""
    with locked(viewer.campaign):
        with changing(request, viewer, encounter_id, Skirmish, title) as (gate, state):
            yield gate, state
        assert gate.action.encounter
        catch_up(viewer, gate.action.encounter)


def _own(viewer: Viewer, state: Skirmish, key: str) -> Figure:
    figure = state.figure(key)
    if not viewer.acts_for(figure.seat):
        raise Refused(f"{figure} is not yours to play.")
    return figure


def _may_give_help(viewer: Viewer, state: Skirmish) -> bool:
    return viewer.is_gm or any(
        each.standing and viewer.acts_for(each.seat) for each in state.figures.values()
    )


def _turn_mark(state: Skirmish) -> str:
    return f"{state.turn.round}.{state.turn.acting}"


def _status(state: Skirmish) -> str:
    acting = state.figures.get(state.turn.acting or "")
    return f"Round {state.turn.round}: {(acting.horde or acting) if acting else 'nobody is standing'}"
