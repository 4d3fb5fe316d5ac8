"""The GM sets a fight's light, ground and gravity, and says who is surprised."""

from enum import StrEnum

from django import forms
from django.http import HttpResponse

from campaign.accounts.access import Request
from campaign.encounters.finding import find_encounter
from campaign.encounters.firefight.combatant_views import changing, popover
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND
from campaign.play.pages import done, gm_page, valid
from campaign.play.viewer import Viewer
from rules.d100.character.profile import Side
from rules.d100.surroundings import Gravity, Ground, Light, Surroundings
from rules.story import Line

AMBUSHES = {Side.PARTY: "Surprise the party", Side.ENEMY: "Surprise the enemies"}


def _one_of(kind: type[StrEnum]) -> forms.Field:
    choices = [(each.value, each.replace("_", " ").capitalize()) for each in kind]
    return forms.TypedChoiceField(label=kind.__name__, choices=choices, coerce=kind, widget=forms.RadioSelect)


class SurroundingsForm(forms.Form):
    light = _one_of(Light)
    ground = _one_of(Ground)
    gravity = _one_of(Gravity)


@gm_page
def surroundings(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    if request.method == "POST":
        given = Surroundings(**valid(SurroundingsForm(request.POST)))
        with changing(request, viewer, encounter_id, "Surroundings") as (gate, encounter):
            Fight(encounter).remember(gate, surroundings=given)
            gate.tell(Line(f"{str(given).capitalize() or 'Nothing hinders anyone'}."))
        return done(request, viewer)
    fight = Fight(find_encounter(viewer, KIND, encounter_id))
    present = [who for who in fight.combatants.values() if who.targetable and fight.encounter.running]
    sides = {label: [who.id for who in present if who.allegiance is side] for side, label in AMBUSHES.items()}
    context = {
        "form": SurroundingsForm(initial=fight.state.surroundings.besides()),
        "sides": [(label, " ".join(actors)) for label, actors in sides.items() if actors],
    }
    return popover(request, viewer, "firefight/surroundings.html", context)
