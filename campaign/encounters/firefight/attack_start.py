"""An attack's first roll, checked against only those whom it names, so that it costs the same in a crowd."""

from contextlib import suppress

from django.http import HttpRequest

from campaign.encounters.firefight.attack_form import AttackForm, named_in
from campaign.encounters.firefight.attack_wizard import MakeAttack
from campaign.encounters.firefight.fight import Fight
from campaign.play import driver
from campaign.play.pages import token_of
from campaign.play.planning import first_roll
from campaign.play.viewer import Viewer
from rules.record import Refused


def started_at_once(request: HttpRequest, viewer: Viewer, fight: Fight, by: str) -> bool:
    """If not, nothing has changed, and the whole form can say what is wrong."""
    sent, first = request.POST, first_roll(request)
    if not (first.faces or first.roll) or "filled" not in sent or sent.get("again"):
        return False
    few = fight.just([*fight.members_of(by), *named_in(sent)])
    if by not in few.combatants and by not in few.slots:
        return False
    with suppress(Refused):
        form = AttackForm(viewer, few, by, sent, None)
        # Among so few, a helper who cannot help may leave the form with no such field to object.
        if form.is_valid() and ("helpers" in form.fields or "helpers" not in sent):
            token = token_of(request)
            driver.start(viewer, MakeAttack, form.plan(), encounter=fight.encounter, token=token, first=first)
            return True
    return False
