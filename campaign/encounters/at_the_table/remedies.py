"""The ways out of a character's conditions, for their own page."""

from typing import Any

from rules.d100.at_the_table.deeds import remedies
from rules.d100.conditions import Condition
from rules.d100.profile import Profile


def remedies_of(who: Profile) -> dict[str, Any]:
    """The context of `at_the_table/remedies.html`."""
    return {"remedies": remedies(who), "half_action_only": Condition.PINNED in who.conditions}
