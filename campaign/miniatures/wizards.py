"""Imported at start-up, so that every game, its wizards and its wording are registered."""

from typing import Any, ClassVar

import campaign.miniatures.allocation.game
import campaign.miniatures.evasion.game
import campaign.miniatures.ogres.game  # noqa: F401
from campaign.miniatures.game import GAMES
from campaign.play.changes import Path
from campaign.play.wording import WORDINGS, Wording


class BattleWording(Wording):
    totals = frozenset({"taken"})
    lists = frozenset({"rings"})
    labels: ClassVar = {
        **dict.fromkeys(("state", "turn", "squads", "places", "figures"), ""),
        "taken": "wounds taken",
        "left": "models left",
        "began": "models at the start of the phase",
        "acting": "whose turn",
        "done": "who has acted",
        "aims": "last aim at",
        "last_attacks": "last attack of",
        "last_spells": "last spell of",
        "removed": "discarded",
    }

    def step(self, path: Path) -> str:
        if path[-1] in {"fielded", "models"}:
            return ""
        return (
            self.piece(path[-1])
            if self.labels.get(path[-2:][0], "").startswith("last ")
            else super().step(path)
        )

    def title_of(self, value: Any) -> str:
        match value:
            case {"fielded": held} | {"unit": held} | {"stats": held}:
                return self.title_of(held)
        return super().title_of(value)

    def shown(self, path: Path, value: Any) -> str:
        named = {"acting", "done", "actor", "shooters", "target", "targets", "last_target", "near"}
        if path[-1] in named and isinstance(value, str) and value:
            return self.piece(value)
        return super().shown(path, value)

    def piece(self, key: str) -> str:
        """The unit or figure with that key."""
        held = (self.row.state.get(pieces, {}).get(key) for pieces in ("squads", "places", "figures"))
        return next(filter(None, map(self.title_of, held)), key)


WORDINGS.update(dict.fromkeys(GAMES, BattleWording))
