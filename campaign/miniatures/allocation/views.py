from django.http import Http404, HttpResponse

from campaign.accounts.access import Request
from campaign.encounters.finding import find_encounter
from campaign.miniatures.allocation.forms import AimForm, OrdersForm
from campaign.miniatures.allocation.projection import being_placed, orders_of, squad_cards
from campaign.miniatures.allocation.state import KIND, Shooting
from campaign.miniatures.allocation.wizards import EndPhase, Shoot, WhichPhase
from campaign.miniatures.battles import changing, must_command, remember, render_battle, state_of, under_way
from campaign.play import driver
from campaign.play.merging import one_change
from campaign.play.models import Action
from campaign.play.pages import done, page, tap, token_of, valid, whole_number
from campaign.play.planning import plan_page, run_again, sent
from campaign.play.viewer import Viewer
from rules.record import Refused
from rules.story import Line, Tone

MOST_PHASES = 1_000_000


@page
def screen(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    state = state_of(battle, Shooting)
    volleys = list(Action.objects.filter(encounter=battle, wizard=Shoot.name, status=Action.Status.OPEN))
    acting = battle.running and viewer.acts_for(state.active.seat) and not state.verdict
    firing = {action.plan.get("shooter", "") for action in volleys}
    cards = squad_cards(viewer, state, firing, acting=acting)
    context = {
        "status": f"Phase {state.phase}" + ("" if state.verdict else f": {state.active} to shoot"),
        "buttons": "miniatures/end_phase.html" if acting else "",
        "phase": state.phase,
        "spent": not volleys and not any(card.targets for card in cards),
        "watched": being_placed(viewer, volleys),
        "squads": cards,
        "orders": orders_of(viewer, state) if battle.running and not (volleys or state.verdict) else [],
    }
    return render_battle(request, viewer, battle, state, context)


@page
def shoot(request: Request, viewer: Viewer, encounter_id: int, shooter: str, target: str) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    state = under_way(battle, Shooting)
    last = state.as_last_time(shooter, target)
    if not viewer.acts_for(state.active.seat):
        raise Refused(f"Only whoever commands {state.active}, or the GM, can shoot with this unit.")
    again = run_again(request, viewer, Shoot)
    form = AimForm(
        sent(request), state, driver.plan_of(again).but(shooter=shooter, target=target) if again else last
    )
    back = battle.get_absolute_url()
    return plan_page(
        request, viewer, Shoot, form, "allocation/aim.html", {}, encounter=battle, again=again, then=back
    )


@tap
def end_phase(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    phase = WhichPhase(whole_number(request.POST.get("phase"), "The phase", 1, MOST_PHASES))
    driver.start(viewer, EndPhase, phase, encounter=battle, token=token_of(request))
    return done(request, viewer)


@tap
def give_orders(request: Request, viewer: Viewer, encounter_id: int, side: int) -> HttpResponse:
    with changing(request, viewer, encounter_id, Shooting, "Standing orders") as (gate, state):
        if side >= len(state.sides):
            raise Http404
        must_command(viewer, state.sides[side])
        valid(form := OrdersForm(one_change(request.POST, state.orders[side].besides())))
        if form.orders() != state.orders[side]:
            remember(gate, state.with_orders(side, form.orders()))
            gate.tell(Line(f"{state.sides[side]}. {form.in_words()}", Tone.NOTE))
    return done(request, viewer)
