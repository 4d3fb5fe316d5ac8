"""Talents that make a hit do more."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Shot
from rules.d100.character.bonuses import bonus
from rules.d100.character.profile import Characteristic
from rules.d100.effects.effect import Talent, half
from rules.story import Term


class MightyShot(Talent):
    """Ranged weapons do half the firer's BS Bonus more damage, rounded up. In the old lines, 2 more."""

    def damage(self, shot: Shot) -> Iterator[Term]:
        attack, rules = shot.attack, shot.attack.rules
        if not (attack.weapon.melee or attack.psychic):
            yield self.term(2 if rules.is_old else half(bonus(rules, attack.attacker, Characteristic.BS)))
