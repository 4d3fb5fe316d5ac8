"""Talents that give new ways to attack or to react."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Attack, Mode
from rules.d100.effects.effect import Talent


class SwiftAttack(Talent):
    """The attack form offers a Swift Attack."""

    def trains(self, mode: Mode) -> bool:
        return mode is Mode.SWIFT


class LightningAttack(Talent):
    """The attack form offers a Lightning Attack."""

    def trains(self, mode: Mode) -> bool:
        return mode is Mode.LIGHTNING


class StepAside(Talent):
    """One more reaction a round, for a Dodge. In Dark Heresy 2 it may be a Parry. Never two to one attack."""

    def extra_reactions(self, attack: Attack) -> Iterator[tuple[str, ...]]:
        yield ("dodge", "parry") if attack.rules.line == "dh2" else ("dodge",)
