from collections.abc import Iterable, Iterator

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.character.comrades import damage_term, fights_as_unit
from rules.d100.effects.effect import House
from rules.record import Refused
from rules.story import Term


class Rule(House):
    """A unit's members add to every hit. Their bonus to hit is part of the characteristic."""

    def to_hit(self, attack: Attack) -> Iterable[Term]:
        if attack.helpers:
            for who in (attack.attacker, *attack.helpers):
                if fights_as_unit(attack.rules, who):
                    raise Refused(f"{who} is a unit, and a unit's bonus does not stack with helpers.")
        return ()

    def damage(self, shot: Shot) -> Iterator[Term]:
        yield damage_term(shot.attack.rules, shot.attack.attacker)
