"""Where hits come to lie: precision, allocation, cover and Look out Sir, as a player picks or has ordered."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from rules.allocation.charts import COVER, LOOK_OUT
from rules.allocation.forces import Cover
from rules.allocation.orders import Order, Rank, expendable
from rules.allocation.target import Die, Hit, Mark, Target
from rules.pools import roll_pool
from rules.questions import Answer, Choice, Option, Procedure
from rules.record import Refused
from rules.sides import Side
from rules.story import Line, Picture, Tone, counted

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


Among = Callable[[str], Sequence[int]]
OUT_OF_REACH = "is out of range or sight of that weapon"


def place_precise(
    target: Target, hand: dict[str, int], attacker: Player, *, every_hit: bool
) -> Procedure[None]:
    """The attacker puts each on any model that its weapon reaches."""

    def reach(weapon: str) -> list[int]:
        return target.weapons[weapon].reaches

    offer = Offer("place", target, hand, reach, _why_not(target, reach, OUT_OF_REACH), paired=True)
    while hand:
        weapon = next(iter(hand))
        picked: tuple[str, int] | None = weapon, reach(weapon)[0]
        if every_hit or len(reach(weapon)) > 1:
            picked = yield from pick(attacker, "Place a precision hit", offer)
        assert picked
        _lay(target, hand, *picked, Mark.PRECISE)
        yield Line(f"A precision hit from the {picked[0]} goes on {target.models[picked[1]]}.")


def allocate(
    target: Target, hand: dict[str, int], players: Sequence[Player], *, every_hit: bool
) -> Procedure[None]:
    """In turn, each hit goes on a model with the fewest among those that its weapon type reaches."""
    yield from _deal(
        "place",
        "Place a hit",
        target,
        hand,
        players,
        lambda weapon: target.weapons[weapon].reaches,
        every_hit,
    )


def take_cover(target: Target, defender: Player) -> Procedure[None]:
    """Models of one type and grade of cover roll together, and what is left is spread evenly over them."""
    groups: dict[object, list[int]] = defaultdict(list)
    for place, model in enumerate(target.models):
        if model.cover is not Cover.OPEN and any(not hit.mark for hit in target.hits[place]):
            groups[model.target_type, model.cover].append(place)
    for places in groups.values():
        yield from _roll_cover(target, places, defender)


def _roll_cover(target: Target, places: list[int], defender: Player) -> Procedure[None]:
    model, hits, left = target.models[places[0]], target.loose(places), {}
    who, needs = f"{model if model.character else model.name} ({model.cover})", COVER[model.cover]
    for weapon, count in hits.items():
        what = f"{who}, {counted(count, f'{weapon} hit')}"
        roll = yield from roll_pool(
            f"cover.{model.name}.{weapon}", defender.side, f"{what}: roll for cover", count, needs
        )
        yield Line(f"{what}: {roll.passed} stopped on {needs}+.", dice=roll.thrown)
        if roll.failed:
            left[weapon] = roll.failed
    if left == hits:
        return
    for place in places:
        for hit in [hit for hit in target.hits[place] if not hit.mark]:
            target.lift(place, hit)
    yield from _deal("spread", "Spread the hits left after cover", target, left, [defender], lambda _: places)


def look_out(target: Target, defender: Player) -> Procedure[None]:
    """Each 3+ may move a hit off a character, to a model within 6" that has the fewest."""
    for place, model in enumerate(target.models):
        if model.character and (near := [each for each in target.places(model.near) if each != place]):
            for weapon, count in target.loose([place]).items():
                what = f"Look out Sir! {model}, {counted(count, f'{weapon} hit')}"
                roll = yield from roll_pool(
                    f"look_out.{model.id}.{weapon}", defender.side, what, count, LOOK_OUT
                )
                yield Line(f"{what}: {roll.passed} may be moved, on {LOOK_OUT}+.", dice=roll.thrown)
                for left in range(roll.passed, 0, -1):
                    yield from _move(target, place, {weapon: left}, near, defender)


def _move(
    target: Target, off: int, hand: dict[str, int], near: list[int], defender: Player
) -> Procedure[None]:
    character = target.models[off]
    why_not = _why_not(target, lambda _: near, f'is not another model within 6" of {character}')
    offer = Offer("move", target, hand, lambda _: target.fewest(near), why_not, may_stay=True)
    if picked := (yield from pick(defender, f"Move a hit off {character}", offer, expendable)):
        weapon, place = picked
        target.lift(off, Hit(weapon))
        target.put(place, Hit(weapon, Mark.MOVED))
        yield Line(f"{target.models[place]} takes the {weapon} hit for {character}.", Tone.NOTE)


def _deal(
    kind: str,
    prompt: str,
    target: Target,
    hand: dict[str, int],
    players: Sequence[Player],
    among: Among,
    every_hit: bool = False,
) -> Procedure[None]:
    """Nobody is asked when like hits are enough to go round, or when only one model could take them."""
    allocating = kind == "place"
    why_not = _why_not(target, among, OUT_OF_REACH if allocating else "was not part of that cover roll")
    least_hit: dict[str, list[int]] = {}  # by weapon; worked out afresh only when a pass is complete

    def legal(weapon: str) -> list[int]:
        if not least_hit.get(weapon):
            least_hit[weapon] = target.fewest(among(weapon))
        return least_hit[weapon]

    def lay(weapon: str, place: int) -> None:
        _lay(target, hand, weapon, place)
        for places in least_hit.values():
            if place in places:
                places.remove(place)

    offer = Offer(kind, target, hand, legal, why_not, paired=True)
    turns = cycle(players)
    while hand:
        alike = len(hand) == 1 or not allocating
        if not every_hit and (alike or max(map(len, map(among, hand))) == 1):
            weapon = next(iter(hand))
            fewest = list(legal(weapon))
            if len(fewest) <= (hand[weapon] if allocating else sum(hand.values())):
                for place in fewest:
                    next(turns)
                    lay(next(iter(hand)), place)
                continue
        picked = yield from pick(next(turns), prompt, offer)
        assert picked
        lay(*picked)


def _lay(target: Target, hand: dict[str, int], weapon: str, place: int, mark: Mark = Mark.PLAIN) -> None:
    target.put(place, Hit(weapon, mark))
    hand[weapon] -= 1
    if not hand[weapon]:
        del hand[weapon]


def _why_not(target: Target, among: Among, outside: str) -> Callable[[str, int], str]:
    def reason(weapon: str, place: int) -> str:
        model = target.models[place]
        if place not in among(weapon):
            return f"The {weapon} hit cannot go there: {model} {outside}."
        other = target.fewest(among(weapon))[0]
        return (
            f"{model} already has {counted(target.counts[place], 'hit')}, and {target.models[other]} has "
            f"{target.counts[other]}. A hit goes on a model with the fewest."
        )

    return reason
