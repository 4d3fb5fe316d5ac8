"""Who holds whom. A grapple that was put on a sheet by hand names nobody."""

from rules.d100.conditions import Condition
from rules.d100.profile import Profile

Pair = tuple[Profile, Profile]


def grappling_with(who: Profile) -> tuple[str, ...]:
    return (*who.held_by, *who.holds)


def take_hold(holder: Profile, held: Profile) -> Pair:
    """It replaces any hold that was between them."""
    holder, held = (each.suffering(Condition.GRAPPLED) for each in part(holder, held))
    return holder.but(holds=(*holder.holds, held.id)), held.but(held_by=(*held.held_by, holder.id))


def part(one: Profile, other: Profile) -> Pair:
    """Each stays grappled only if they are in another hold."""
    return _without(one, other), _without(other, one)


def _without(who: Profile, other: Profile) -> Profile:
    who = who.but(
        holds=tuple(key for key in who.holds if key != other.id),
        held_by=tuple(key for key in who.held_by if key != other.id),
    )
    return who if grappling_with(who) else who.free_of(Condition.GRAPPLED)
