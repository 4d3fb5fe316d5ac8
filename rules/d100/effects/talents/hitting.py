"""Talents that change the attack test."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Attack
from rules.d100.effects.effect import Talent
from rules.story import Term


class DoubleTeam(Talent):
    """A further bonus when Ganging Up, or when mooks help."""

    section = "circumstances"

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.weapon.melee and (attack.ganging_up > 1 or attack.mooks_help):
            yield self.term(attack.rules.numbers.double_team)
