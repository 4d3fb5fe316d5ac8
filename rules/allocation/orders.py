"""Standing orders: how a player would place the rest. Each ranks models, and the lowest is picked."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.allocation.charts import COVER
from rules.allocation.forces import Model
from rules.questions import Option

Rank = Callable[[Model], tuple[int, ...]]


@dataclass(frozen=True)
class Order:
    option: Option
    rank: Rank


def _orders(*orders: tuple[str, str, Rank]) -> dict[str, Order]:
    return {f"orders.{key}": Order(Option(f"orders.{key}", label), rank) for key, label, rank in orders}


ATTACKING = _orders(
    ("characters", "Characters first", lambda m: (not m.character, -COVER[m.cover])),
    ("open", "Models in the open first", lambda m: (-COVER[m.cover], not m.character)),
    ("hunt", "Special weapons first", lambda m: (not m.special, not m.character, -COVER[m.cover])),
)
DEFENDING = _orders(
    ("cover", "Cover first", lambda m: (COVER[m.cover], m.character, m.special)),
    ("keep", "Keep special weapons", lambda m: (m.special, m.character, COVER[m.cover])),
    ("spare", "Spare the characters", lambda m: (m.character, m.special, COVER[m.cover])),
)


def expendable(model: Model) -> tuple[int, ...]:
    """Once cover is rolled, every defender's order gives up plain models first, and those in the open."""
    return model.character, model.special, -COVER[model.cover]
