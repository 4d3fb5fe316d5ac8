from campaign.play.models import Encounter
from campaign.play.viewer import Viewer


def ask_for_fear(viewer: Viewer, encounter: Encounter) -> None: ...
