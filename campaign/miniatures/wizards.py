"""Imported at start-up, so that every game, its wizards and its wording are registered."""

import campaign.miniatures.allocation.game
import campaign.miniatures.evasion.game
import campaign.miniatures.ogres.game  # noqa: F401
from campaign.encounters.models import STATES, WORDINGS
from campaign.miniatures.game import GAMES
from campaign.miniatures.models import UNITS
from campaign.miniatures.wording import BattleWording

WORDINGS.update(dict.fromkeys(GAMES, BattleWording))
STATES.update({kind: game.battle_type for kind, game in GAMES.items()})
UNITS.update({kind: game.unit_type for kind, game in GAMES.items()})
