"""A Horde is one member's profile with the Horde trait, and Magnitude in place of Wounds."""

from rules.d100.character.conditions import Condition
from rules.d100.character.profile import HORDE, Profile
from rules.d100.ruleset import Ruleset
from rules.record import Refused

MOST_MAGNITUDE = 999
SMALLEST_SIZE, LARGEST_SIZE, MAGNITUDE_A_SIZE = 7, 10, 30
_MOST_COUNTED = 9999


def as_horde(who: Profile, magnitude: int) -> Profile:
    """At full strength. With a Magnitude of 0, a single member again."""
    if magnitude > MOST_MAGNITUDE:
        raise Refused(f"A Horde's Magnitude is at most {MOST_MAGNITUDE}.")
    if magnitude and (who.is_pc or who.comrades or who.vehicle):
        what = "PC" if who.is_pc else "unit" if who.comrades else "vehicle"
        raise Refused(f"{who} is a {what}, and cannot be a Horde.")
    traits, talents = (
        tuple(name for name in names if not HORDE.fullmatch(name)) for names in (who.traits, who.talents)
    )
    rated = (f"Horde ({magnitude})",) if magnitude else ()
    return who.but(traits=(*traits, *rated), talents=talents, damage=0, critical=0, magnitude_lost=0)


def size_as_a_target(rules: Ruleset, who: Profile) -> int:
    """A Horde's goes by what is left of it."""
    steps = who.magnitude // MAGNITUDE_A_SIZE
    if not (steps or (who.horde and rules.numbers.horde_always_massive)):
        return who.size
    return min(LARGEST_SIZE, SMALLEST_SIZE + max(0, steps - 1))


def thinned(horde: Profile, lost: int) -> Profile:
    """At 0 it is destroyed."""
    lost = min(lost, horde.magnitude)
    after = horde.but(
        damage=horde.damage + lost, magnitude_lost=min(_MOST_COUNTED, horde.magnitude_lost + lost)
    )
    return after if after.magnitude else after.suffering(Condition.DEAD)
