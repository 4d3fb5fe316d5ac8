"""Who may do what to an open action."""

import msgspec

from campaign.play.models import Action
from campaign.play.open_action import Given, Sitting
from campaign.play.viewer import Viewer
from rules.questions import How


def may_confirm(viewer: Viewer, sitting: Sitting) -> bool:
    kept_for_gm = viewer.campaign.gm_confirms and not sitting.wizard.instant
    return viewer.is_gm or (viewer.acts_for(sitting.action.seat) and not kept_for_gm)


def may_take_back(viewer: Viewer, given: Given) -> bool:
    return viewer.is_gm or (given.answer.how is How.CHOSEN and viewer.acts_for(given.seat))


def may_withdraw(viewer: Viewer, action: Action) -> bool:
    if viewer.is_gm:
        return True
    answers = msgspec.convert(action.answers, list[Given])
    own = (
        viewer.acts_for(action.seat) and action.by == viewer.name and not action.prompted
    )  # not something that the GM does to them
    return own and all(each.answer.how is How.CHOSEN for each in answers)
