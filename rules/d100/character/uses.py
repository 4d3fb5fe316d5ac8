"""What can be done only so often in a round. A use is marked with its round, so nothing is ever reset."""

from typing import Annotated, Any

from msgspec import Meta

from rules.record import Record

REACTION, ATTACK, HALF_ACTIONS = "reaction", "attack", "half_actions"
MOVED, FREE_HALF_MOVE, FREE_FULL_MOVE = "moves", "free half moves", "free full moves"
HIT = "hit taken"
MOST_COUNTED = 99

_SHORT_FOR = {
    "reacted_in": (REACTION, "round"),
    "attacked_in": (ATTACK, "round"),
    "acted_in": (HALF_ACTIONS, "round"),
    "halves_used": (HALF_ACTIONS, "times"),
}
"""The keys by which a case or an exported character gives these uses."""


class Use(Record, frozen=True):
    round: Annotated[int, Meta(ge=0, le=9999)] = 0  # the latest; 0 is not yet
    times: Annotated[int, Meta(ge=0, le=MOST_COUNTED)] = 1  # in that round


def short_keys(uses: dict[str, Use]) -> dict[str, int]:
    return {key: getattr(uses.get(what, Use(0, 0)), part) for key, (what, part) in _SHORT_FOR.items()}


def spelled_out(written: Any) -> Any:
    """A written profile, with its short keys as `uses`. Anything malformed is left to be refused."""
    if not isinstance(written, dict) or not isinstance(uses := written.get("uses", {}), dict):
        return written
    profile = {key: value for key, value in written.items() if key not in _SHORT_FOR}
    for key, (what, part) in _SHORT_FOR.items():
        use = uses.get(what, {"times": 0} if what == HALF_ACTIONS else {})
        if written.get(key) and isinstance(use, dict):
            profile["uses"] = uses = uses | {what: use | {part: written[key]}}
    if isinstance(comrades := written.get("comrades"), list):
        profile["comrades"] = [
            each | {"who": spelled_out(each["who"])} if isinstance(each, dict) and "who" in each else each
            for each in comrades
        ]
    return profile
