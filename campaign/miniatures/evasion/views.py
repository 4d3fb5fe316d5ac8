from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from campaign.accounts.access import Request
from campaign.encounters.finding import find_encounter
from campaign.miniatures.battles import changing, must_command, remember, render_battle, state_of, under_way
from campaign.miniatures.evasion.forms import TERRAINS, StanceForm, VolleyForm
from campaign.miniatures.evasion.projection import board_of
from campaign.miniatures.evasion.state import KIND, Battlefield, Place
from campaign.miniatures.evasion.wizards import Shoot
from campaign.play import driver
from campaign.play.merging import one_change
from campaign.play.models import Action
from campaign.play.open_action import Stale
from campaign.play.pages import done, page, tap, valid
from campaign.play.planning import plan_page, run_again, sent
from campaign.play.viewer import Viewer
from rules.record import Refused
from rules.story import Line, Tone


@page
def screen(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    field = state_of(battle, Battlefield)
    context = {
        "armies": board_of(viewer, field),
        "terrains": TERRAINS,
        "phase": field.phase,
        "status": f"Shooting phase {field.phase}",
        "buttons": "miniatures/end_phase.html" if _commands(viewer, field) and not field.verdict else "",
    }
    return render_battle(request, viewer, battle, field, context)


@page
def shoot(request: Request, viewer: Viewer, encounter_id: int, unit: str) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    field = under_way(battle, Battlefield)
    shooters, again = _own(viewer, field, unit).fielded, run_again(request, viewer, Shoot)
    last = driver.plan_of(again) if again else None
    if again and last and (again.encounter_id, last.shooters) != (battle.pk, unit):
        raise Refused("That action cannot be run again from here.")
    form, back = VolleyForm(sent(request), viewer.campaign, field, unit, last), battle.get_absolute_url()
    context = {"name": str(shooters)}
    return plan_page(
        request, viewer, Shoot, form, "evasion/volley.html", context, encounter=battle, again=again, then=back
    )


@tap
def stance(request: Request, viewer: Viewer, encounter_id: int, unit: str) -> HttpResponse:
    with changing(request, viewer, encounter_id, Battlefield, "A unit takes its place") as (gate, field):
        place = _own(viewer, field, unit)
        now = place.fielded.stance.besides() | {"near": place.near}
        near = valid(form := StanceForm(one_change(request.POST, now)))["near"]
        if near not in ("", place.near) and near not in field.escorts_for(unit):
            raise Refused("Only a force leader can stand with a unit, and it must be a friendly one.")
        after = field.changing(unit, fielded=place.fielded.but(stance=form.stance()), near=near)
        if after != field:
            remember(gate, after)
            escort = f", within command range of {after.escort_of(unit)}" if near else ""
            gate.tell(Line(f"{place.fielded}: {form.stance()}{escort}."))
    return done(request, viewer)


@tap
def remove_marker(request: Request, viewer: Viewer, encounter_id: int, unit: str) -> HttpResponse:
    with changing(request, viewer, encounter_id, Battlefield, "A suppression marker is removed") as (
        gate,
        field,
    ):
        rallied = _own(viewer, field, unit).fielded.less_a_marker()
        remember(gate, field.changing(unit, fielded=rallied))
        gate.tell(Line(f"{rallied} has {rallied.markers} left.", Tone.GOOD))
    return done(request, viewer)


@tap
def end_phase(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with changing(request, viewer, encounter_id, Battlefield, "The phase ends") as (gate, field):
        if not _commands(viewer, field):
            raise PermissionDenied("Only a commander or a GM ends the phase.")
        if request.POST.get("phase") != str(field.phase):
            raise Stale("That phase has already ended.")
        if Action.objects.filter(encounter_id=encounter_id, status=Action.Status.OPEN).exists():
            raise Refused("A volley is unfinished. Confirm or cancel it first.")
        remember(gate, after := field.in_the_next_phase())
        gate.tell(Line(f"Shooting phase {after.phase} begins.", Tone.NOTE))
    return done(request, viewer)


def _commands(viewer: Viewer, field: Battlefield) -> bool:
    return any(viewer.acts_for(side.seat) for side in field.sides)


def _own(viewer: Viewer, field: Battlefield, unit: str) -> Place:
    if unit not in field.places:
        raise Http404
    must_command(viewer, field.sides[field.places[unit].side])
    return field.places[unit]
