"""Imported at start-up, so that every game, its wizards and its wording are registered."""

import campaign.miniatures.allocation.game
import campaign.miniatures.evasion.game
import campaign.miniatures.ogres.game  # noqa: F401
from campaign.encounters.models import WORDINGS
from campaign.miniatures.game import GAMES
from campaign.miniatures.wording import BattleWording

WORDINGS.update(dict.fromkeys(GAMES, BattleWording))
