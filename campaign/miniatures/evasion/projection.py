"""A battle as its screen draws it. Everything on the table is public."""

from dataclasses import dataclass

from campaign.miniatures.evasion.state import Battlefield, Place
from campaign.play.viewer import Viewer
from rules.evasion.units import Fielded, Unit


@dataclass(frozen=True)
class UnitCard:
    key: str
    place: Place
    fielded: Fielded
    unit: Unit
    ranks: list[tuple[str, int, list[bool]]]  # each row's name, how many are left, and which
    ld: int
    led: bool
    escort: str
    escorts: list[tuple[str, str]]
    yours: bool
    armed: bool


def board_of(viewer: Viewer, field: Battlefield) -> list[tuple[str, list[UnitCard]]]:
    """A player's own side comes first."""
    sides = sorted(enumerate(field.sides), key=lambda each: each[1].seat not in viewer.seats)
    return [
        (
            side.label,
            [_card(viewer, field, key) for key in sorted(field.places) if field.places[key].side == at],
        )
        for at, side in sides
    ]


def _card(viewer: Viewer, field: Battlefield, key: str) -> UnitCard:
    place, led = field.places[key], field.is_led(key)
    fielded, unit = place.fielded, place.fielded.unit
    ranks = [
        (model.name, left, [at < left for at in range(model.count)])
        for model, left in zip(unit.models, fielded.left, strict=True)
    ]
    return UnitCard(
        key,
        place,
        fielded,
        unit,
        ranks,
        fielded.ld(led=led),
        led,
        field.escort_of(key),
        [(at, str(each)) for at, each in field.escorts_for(key).items()],
        yours=viewer.acts_for(field.sides[place.side].seat),
        armed=any(map(fielded.carrying, unit.weapons)) and bool(field.standing(1 - place.side)),
    )
