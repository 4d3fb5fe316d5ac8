"""Imported at start-up, so that every game and its wizards are registered."""

import campaign.miniatures.allocation.game
import campaign.miniatures.evasion.game
import campaign.miniatures.ogres.game  # noqa: F401
