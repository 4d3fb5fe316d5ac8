"""Who holds whom. A grapple that was put on a sheet by hand names nobody."""

from collections.abc import Mapping

from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile

Pair = tuple[Profile, Profile]


def grappling_with(who: Profile) -> tuple[str, ...]:
    return (*who.held_by, *who.holds)


def take_hold(holder: Profile, held: Profile) -> Pair:
    """It replaces any hold that was between them."""
    holder, held = (each.suffering(Condition.GRAPPLED) for each in part(holder, held))
    return holder.but(holds=(*holder.holds, held.id)), held.but(held_by=(*held.held_by, holder.id))


def part(one: Profile, other: Profile) -> Pair:
    """Each stays grappled only if they are in another hold."""
    return _without(one, other.id), _without(other, one.id)


def without_broken_holds(who: Profile, here: Mapping[str, Profile]) -> Profile:
    """A hold lasts only while both its ends are here, in the fight, and in it."""

    def is_in(one: str, other: str) -> bool:
        end = here.get(one)
        return bool(
            end and end.targetable and Condition.GRAPPLED in end.conditions and other in grappling_with(end)
        )

    for key in grappling_with(who):
        if not (is_in(who.id, key) and is_in(key, who.id)):
            who = _without(who, key)
    return who


def _without(who: Profile, other: str) -> Profile:
    who = who.but(
        holds=tuple(key for key in who.holds if key != other),
        held_by=tuple(key for key in who.held_by if key != other),
    )
    return who if grappling_with(who) else who.free_of(Condition.GRAPPLED)
