from datetime import UTC

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaign.accounts.access import Request
from campaign.accounts.links import share
from campaign.journal.games import schedule
from campaign.journal.games.forms import AnswerForm, GameForm, as_typed
from campaign.journal.games.projection import next_game_card, planned, played
from campaign.journal.games.recap import draft
from campaign.journal.games.schedule import calendar_file
from campaign.journal.models import GameSession, Page
from campaign.journal.pages.links import claim_title, free_title
from campaign.journal.pages.reading import Reader
from campaign.play.gate import locked, writing
from campaign.play.pages import (
    LARGEST_SENT,
    done,
    gm_page,
    gm_tap,
    page,
    render_live,
    tap,
    token_of,
    valid,
    whole_number,
)
from campaign.play.viewer import Viewer
from rules.record import Refused
from rules.story import Line, Tone


@page
def index(request: Request, viewer: Viewer) -> HttpResponse:
    context = next_game_card(viewer)
    others = [game for game in map(planned, schedule.scheduled(viewer.campaign)) if game != context["game"]]
    context |= {"others": others, **played(viewer, request.GET.get("page"))}
    return render_live(request, viewer, "games/index.html", context)


@gm_page
def plan(request: Request, viewer: Viewer) -> HttpResponse:
    last = schedule.games(viewer.campaign).exclude(place="").order_by("starts", "pk").last()
    form = GameForm(request.POST or None, initial=as_typed(last) | {"day": None, "title": ""})
    if not form.is_valid():
        return _form_page(request, viewer, form)
    with writing(viewer, "A game is scheduled", token=token_of(request)) as gate:
        gate.add(GameSession(**{name: form.cleaned_data[name] for name in ("starts", "place", "title")}))
        gate.tell(Line("A game is in the calendar.", Tone.NOTE))
    return redirect(viewer.campaign)


@gm_page
def move(request: Request, viewer: Viewer, game_id: int) -> HttpResponse:
    game = _still_to_come(viewer, game_id)
    form = GameForm(request.POST or None, initial=as_typed(game))
    if not form.is_valid():
        return _form_page(request, viewer, form, game_id)
    given = form.cleaned_data
    with locked(viewer.campaign):
        game = _still_to_come(viewer, game_id)
        if game.starts != given["starts"].astimezone(UTC):
            game.attendances.all().delete()
            game.moved_from = game.starts
        game.starts, game.place, game.title = given["starts"], given["place"], given["title"]
        game.save(update_fields=["starts", "moved_from", "place", "title"])
    return redirect(viewer.campaign)


@gm_tap
def cancel(request: Request, viewer: Viewer, game_id: int) -> HttpResponse:
    with writing(viewer, "A game is cancelled") as gate:
        gate.change(_still_to_come(viewer, game_id), removed=True)
        gate.tell(Line("A game is taken out of the calendar.", Tone.NOTE))
    messages.success(request, "The game is cancelled. You can bring it back from the bin.")
    return done(request, viewer, viewer.campaign.get_absolute_url())


@tap
def answer(request: Request, viewer: Viewer, game_id: int) -> HttpResponse:
    member_id = whole_number(request.POST.get("member", str(viewer.member.pk)), "A member", 1, LARGEST_SENT)
    if member_id != viewer.member.pk and not viewer.is_gm:
        raise PermissionDenied("Only a GM can answer for someone else.")
    given = valid(AnswerForm(request.POST))
    with locked(viewer.campaign):
        member = get_object_or_404(viewer.campaign.memberships, pk=member_id)
        _still_to_come(viewer, game_id).attendances.update_or_create(member=member, defaults=given)
    return done(request, viewer)


@page
def calendar(request: Request, viewer: Viewer, game_id: int) -> HttpResponse:
    game = get_object_or_404(schedule.games(viewer.campaign), pk=game_id)
    home = share(request, viewer.campaign.get_absolute_url())
    return HttpResponse(
        calendar_file(game, home.url if home.reaches_phones else ""),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="game.ics"'},
    )


@gm_tap
def begin(request: Request, viewer: Viewer) -> HttpResponse:
    with writing(viewer, "A new game session", token=token_of(request)) as gate:
        schedule.begin(gate)
    messages.success(request, " ".join(line.text for line in gate.lines))
    return done(request, viewer)


@gm_tap
def recap(request: Request, viewer: Viewer, game_id: int) -> HttpResponse:
    """Only GMs can read the draft until one shares it. A recap that exists is never written over."""
    begun, gm = schedule.begun(viewer.campaign), Reader(viewer.campaign, viewer)
    game = get_object_or_404(begun, pk=game_id)
    text, gm_text = draft(viewer, game)  # before the lock: it reads a whole evening's log
    name = f"Session {begun.filter(began_at__lte=game.began_at).count()}"
    with locked(viewer.campaign):
        game = get_object_or_404(begun, pk=game_id)
        if game.recap is None or game.recap.removed:
            recap = Page(campaign=viewer.campaign, kind=Page.Kind.RECAP, text=text, gm_text=gm_text)
            recap.title = free_title(gm, recap, f"{name}: {game.title}" if game.title else name)
            recap.save()
            claim_title(gm, recap)
            game.recap = recap
            game.save(update_fields=["recap"])
    return done(request, viewer, reverse("journal:edit", args=[viewer.campaign.pk, game.recap_id]))


def _still_to_come(viewer: Viewer, game_id: int) -> GameSession:
    game = get_object_or_404(viewer.campaign.game_sessions, pk=game_id)
    if game.removed or game.began_at is not None:
        raise Refused(f"That game has {'been cancelled' if game.removed else 'already begun'}.")
    return game


def _form_page(request: Request, viewer: Viewer, form: GameForm, game_id: int = 0) -> HttpResponse:
    campaign = viewer.campaign
    context = {"form": form, "game_id": game_id, "campaign_id": campaign.pk, "seen": campaign.sequence}
    return render(request, "games/plan.html", context)
