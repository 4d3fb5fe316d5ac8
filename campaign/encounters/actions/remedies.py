"""The ways out of a character's conditions, for their own page."""

from typing import Any

from rules.d100.actions.catalogue import remedies
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile


def remedies_of(who: Profile) -> dict[str, Any]:
    """The context of `at_the_table/remedies.html`."""
    return {"remedies": remedies(who), "half_action_only": Condition.PINNED in who.conditions}
