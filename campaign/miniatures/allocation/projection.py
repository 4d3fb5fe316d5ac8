"""A battle as its screen draws it. Everything on the table is public."""

from dataclasses import dataclass
from typing import Any

from campaign.miniatures.allocation.forms import ROLES
from campaign.miniatures.allocation.state import Shooting
from campaign.play import driver
from campaign.play.models import Action
from campaign.play.open_action import OpenAction
from campaign.play.viewer import Viewer
from rules.allocation.placing import Placement
from rules.allocation.target import Figure
from rules.allocation.units import Squad


@dataclass(frozen=True)
class SquadCard:
    squad: Squad
    side: str
    figures: list[Figure]
    targets: list[Squad]  # last time's comes first; none unless this viewer can fire it now
    yours: bool


def squad_cards(viewer: Viewer, state: Shooting, firing: set[str], *, acting: bool) -> list[SquadCard]:
    """A player's own side comes first. `firing` is the units whose volley is unfinished."""
    enemies, cards = state.targets() if acting else [], []
    for squad in sorted(state.in_order(), key=lambda each: state.sides[each.side].seat not in viewer.seats):
        side = state.sides[squad.side]
        ready = squad.side == state.turn and squad.standing and not squad.fired and squad.id not in firing
        targets = sorted(enemies, key=lambda each: each.id != squad.last_target) if ready else []
        figures = [Figure.of(model) for model in squad.models]
        cards.append(SquadCard(squad, side.label, figures, targets, viewer.acts_for(side.seat)))
    return cards


def orders_of(viewer: Viewer, state: Shooting) -> list[dict[str, Any]]:
    """For each side that the viewer acts for."""
    return [
        {
            "side": number,
            "label": side.label,
            "roles": [
                (role, label, choices.items(), getattr(state.orders[number], role))
                for role, (label, choices) in ROLES.items()
            ],
        }
        for number, side in enumerate(state.sides)
        if viewer.acts_for(side.seat)
    ]


def being_placed(viewer: Viewer, volleys: list[Action]) -> list[dict[str, Any]]:
    """Whoever waits for the other player watches the dice go down."""
    return [
        {
            "who": question.who,
            "figures": [figure.but(picks=()) for figure in question.picture.parts["figures"]],
            "dice": [each.die for each in question.offer.target.weapons.values()],
        }
        for action in volleys
        if not driver.is_outdated(action)
        for asked in OpenAction(action).replay().waiting
        if isinstance(question := asked.question, Placement) and not viewer.is_asked(question.seat)
    ]
