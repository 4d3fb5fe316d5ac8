"""Asking a player for a model, or following their standing orders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rules.allocation.orders import Order, Rank
from rules.allocation.target import Die, Target
from rules.questions import Answer, Choice, Option, Procedure
from rules.record import Refused
from rules.sides import Side
from rules.story import Line, Picture, Tone

STAY = Option("stay", "Leave it where it is")


@dataclass
class Player:
    side: Side
    orders: Mapping[str, Order]
    order: Order | None = None


@dataclass(frozen=True)
class Offer:
    """Dice in hand, and where each may go. It reads the live target, so it holds only while it is asked."""

    kind: str
    target: Target
    hand: Mapping[str, int]  # by weapon type
    legal: Callable[[str], Sequence[int]]
    why_not: Callable[[str, int], str]
    paired: bool = False  # an answer names the weapon too, as "Rifle:m3"
    may_stay: bool = False

    def key(self, weapon: str, place: int) -> str:
        model = self.target.models[place].id
        return f"{weapon}:{model}" if self.paired else model

    def read(self, key: str) -> tuple[str, int]:
        weapon, _, model = key.rpartition(":") if self.paired else (next(iter(self.hand)), "", key)
        place = self.target.place_of.get(model)
        if weapon not in self.hand:
            raise Refused(f"There is no “{weapon[:40]}” hit left to place.")
        if place is None:
            raise Refused(f"There is no model “{model[:40]}” in the target unit.")
        if place not in self.legal(weapon):
            raise Refused(self.why_not(weapon, place))
        return weapon, place


class Placement(Choice, frozen=True, kw_only=True):
    """Every step replays all earlier placements, so options and picture are made only if someone looks."""

    offer: Offer
    orders: Mapping[str, Order]

    def read(self, answer: Answer) -> str:
        key = str(answer.value)
        if key not in self.orders and not (self.offer.may_stay and key == STAY.key):
            self.offer.read(key)
        return key

    @property  # type: ignore[misc]
    def options(self) -> tuple[Option, ...]:
        offer = self.offer
        models = [
            Option(offer.key(weapon, place), "") for weapon in offer.hand for place in offer.legal(weapon)
        ]
        return *models, *[STAY] * offer.may_stay, *(order.option for order in self.orders.values())

    @property  # type: ignore[misc]
    def picture(self) -> Picture:
        offer, target = self.offer, self.offer.target
        picks: list[list[tuple[str, Die]]] = [[] for _ in target.models]
        for weapon in offer.hand:
            for place in offer.legal(weapon):
                picks[place].append((offer.key(weapon, place), target.weapons[weapon].die))
        parts = {
            "figures": [target.figure(place, tuple(each)) for place, each in enumerate(picks)],
            "hand": [(target.weapons[weapon].die, count) for weapon, count in offer.hand.items()],
            "stay": STAY if offer.may_stay else None,
            "orders": [order.option for order in self.orders.values()],
        }
        return Picture("model_row", parts)


def pick(
    player: Player, prompt: str, offer: Offer, rank: Rank | None = None
) -> Procedure[tuple[str, int] | None]:
    """A weapon type and a model, or None for "stay". Orders place the strongest hit first."""
    side, target = player.side, offer.target
    if player.order is None:
        key: str = yield Placement(
            offer.kind, prompt, side.seat, side.label, (), offer=offer, orders=player.orders
        )
        if key not in player.orders:
            return None if offer.may_stay and key == STAY.key else offer.read(key)
        player.order = player.orders[key]
        yield Line(f"Standing orders from {side}: {player.order.option.label.lower()}.", Tone.NOTE)
    weapon = max(offer.hand, key=lambda each: target.weapons[each].s)
    return weapon, min(offer.legal(weapon), key=target.ranks(rank or player.order.rank).__getitem__)
