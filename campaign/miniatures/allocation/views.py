from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.encounters.finding import find_encounter
from campaign.miniatures.allocation.aim_form import AimForm
from campaign.miniatures.allocation.state import KIND, Shooting
from campaign.miniatures.allocation.wizards import EndPhase, Shoot, WhichPhase
from campaign.miniatures.battles import render_battle, state_of, under_way
from campaign.play import driver
from campaign.play.models import Action
from campaign.play.pages import done, page, tap, token_of, whole_number
from campaign.play.planning import plan_page, run_again, sent
from campaign.play.sitting import Sitting
from campaign.play.viewer import Viewer
from rules.allocation.aiming import as_last_time
from rules.allocation.picking import Placement
from rules.allocation.target import Figure
from rules.record import Refused

MOST_PHASES = 1_000_000


@page
def screen(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    state = state_of(battle, Shooting)
    squads = state.in_order()
    acting = battle.running and viewer.acts_for(state.active.seat)
    targets = [(each.id, each.unit.name) for each in state.targets()]
    volleys = list(Action.objects.filter(encounter=battle, wizard=Shoot.name, status=Action.Status.OPEN))
    firing = {action.plan.get("shooter") for action in volleys}
    ready = {each.id for each in squads if each.side == state.turn and each.standing and not each.fired}
    context = {
        "status": f"Phase {state.phase}: {state.active} to shoot",
        "buttons": "allocation/buttons.html" if acting else "",
        "phase": state.phase,
        "watched": _being_placed(viewer, volleys),
        "squads": [
            {
                "squad": squad,
                "side": state.sides[squad.side].label,
                "figures": [Figure.of(model) for model in squad.models],
                "targets": targets if acting and squad.id in ready - firing else [],
            }
            for squad in squads
        ],
    }
    return render_battle(request, viewer, battle, "allocation/board.html", context)


def _being_placed(viewer: Viewer, volleys: list[Action]) -> list[dict[str, Any]]:
    """Whoever waits for the other player watches the dice go down."""
    return [
        {
            "who": question.who,
            "figures": [figure.but(picks=()) for figure in question.picture.parts["figures"]],
            "dice": [each.die for each in question.offer.target.weapons.values()],
        }
        for action in volleys
        if not driver.is_outdated(action)
        for asked in Sitting(action).replay().waiting
        if isinstance(question := asked.question, Placement) and not viewer.is_asked(question.seat)
    ]


@page
def shoot(request: HttpRequest, viewer: Viewer, encounter_id: int, shooter: str, target: str) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    state = under_way(battle, Shooting)
    last = as_last_time(*state.facing(shooter, target))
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
def end_phase(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    battle = find_encounter(viewer, KIND, encounter_id)
    phase = WhichPhase(whole_number(request.POST.get("phase"), "The phase", 1, MOST_PHASES))
    driver.start(viewer, EndPhase, phase, encounter=battle, token=token_of(request))
    return done(request, viewer)
