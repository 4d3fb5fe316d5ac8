from typing import Any

from django.http import HttpResponse

from campaign.accounts.access import Request
from campaign.characters.roster import played
from campaign.encounters.actions.cast import fight_of
from campaign.encounters.psychic.forms import PowerForm
from campaign.encounters.psychic.wizards import UsePower
from campaign.play.models import Action
from campaign.play.pages import page
from campaign.play.planning import plan_page, run_again, sent
from campaign.play.viewer import Viewer

REMEMBERED = 50


@page
def plan(request: Request, viewer: Viewer, character_id: int) -> HttpResponse:
    psyker, again = played(viewer, character_id), run_again(request, viewer, UsePower)
    data: dict[str, Any] = dict(sent(request).items()) | {"caught": sent(request).getlist("caught")}
    choosing = request.method != "POST"
    if choosing and "filled" not in data:
        data = dict(again.plan) if again else _as_last_time(viewer, character_id, data.get("power")) | data
    form = PowerForm(data, viewer, psyker, choosing=choosing)
    fight = fight_of(psyker)
    then = fight if fight and viewer.is_gm else psyker
    return plan_page(
        request,
        viewer,
        UsePower,
        form,
        "psychic/plan.html",
        {"die": form.strength_picked.dice if form.by_threshold and form.strength_picked else ""},
        encounter=fight,
        again=again,
        then=then.get_absolute_url(),
    )


def _as_last_time(viewer: Viewer, character_id: int, power: str | None) -> dict[str, str]:
    used = Action.objects.filter(campaign=viewer.campaign, wizard=UsePower.name)
    plans = used.order_by("-pk").values_list("plan", flat=True)[:REMEMBERED]
    last: dict[str, str] = next(
        (each for each in plans if (each["psyker"], each["power"]) == (str(character_id), power)), {}
    )
    return {name: last[name] for name in ("strength", "target") if last.get(name)}
