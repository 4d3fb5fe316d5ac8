"""What is done on a board."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from campaign.accounts.access import Request
from campaign.encounters.board.wizards import MakeMove, MovePlan
from campaign.encounters.finding import find_encounter
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND
from campaign.play import driver
from campaign.play.pages import done, tap, token_of, valid
from campaign.play.viewer import Viewer
from rules.d100.board.geometry import at
from rules.d100.board.moving import Pace
from rules.record import Refused


class MoveForm(forms.Form):
    x = forms.FloatField(label="Metres east", required=False)
    y = forms.FloatField(label="Metres south", required=False)
    leader = forms.SlugField(max_length=20, required=False)
    foe = forms.SlugField(max_length=20, required=False)
    backs_off = forms.BooleanField(required=False)
    pace = forms.TypedChoiceField(
        coerce=Pace, choices=[(each, each) for each in Pace], required=False, empty_value=None
    )


@tap
def move(request: Request, viewer: Viewer, encounter_id: int, by: str) -> HttpResponse:
    fight = Fight.under_way(find_encounter(viewer, KIND, encounter_id))
    if not viewer.acts_for(by):
        raise PermissionDenied("That is not your character.")
    given = valid(MoveForm(request.POST))
    x, y = given.pop("x"), given.pop("y")
    if x is None or y is None:
        foe = fight.just([given["foe"]]).combatants.get(given["foe"])
        if foe is None or not viewer.is_in(foe.witnesses):
            raise Refused("Pick a place on the board, or someone to move toward or away from.")
    plan = MovePlan(by, None if x is None or y is None else at(x, y), **given)
    driver.start(viewer, MakeMove, plan, encounter=fight.encounter, token=token_of(request))
    return done(request, viewer)
