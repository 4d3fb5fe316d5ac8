from collections.abc import Iterator

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.character.bonuses import bonus
from rules.d100.character.profile import Characteristic, Kind
from rules.d100.effects.effect import House
from rules.record import Refused
from rules.story import Term, counted


class Rule(House):
    """Comrades up to a mook's Fellowship Bonus each sharpen its attack."""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.attacker.kind is not Kind.TROOP:
            return
        most = bonus(attack.rules, attack.attacker, Characteristic.FEL)
        if len(attack.helpers) > most:
            raise Refused(
                f"{attack.attacker} can lead at most {counted(most, 'helper')}, its Fellowship Bonus."
            )
        yield Term("helpers", len(attack.helpers) * attack.rules.numbers.mook_to_hit, "mook_assist")

    def damage(self, shot: Shot) -> Iterator[Term]:
        attack = shot.attack
        if attack.attacker.kind is Kind.TROOP:
            yield Term("helpers", len(attack.helpers) * attack.rules.numbers.mook_damage, "mook_assist")
