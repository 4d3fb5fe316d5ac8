from collections.abc import Iterator

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.character.bonuses import bonus
from rules.d100.effects.effect import House
from rules.record import Refused
from rules.story import Term, counted


class Rule(House):
    """Two PCs may help a third: each sharpens the test, and adds their WS or BS bonus to every hit."""

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if not attack.attacker.is_pc:
            return
        numbers = attack.rules.numbers
        if len(attack.helpers) > numbers.pc_helpers:
            raise Refused(f"At most {counted(numbers.pc_helpers, 'PC')} can help one attack.")
        yield Term("helpers", len(attack.helpers) * numbers.pc_to_hit, "pc_assist")

    def damage(self, shot: Shot) -> Iterator[Term]:
        attack = shot.attack
        if attack.attacker.is_pc:
            skill = sum(bonus(attack.rules, helper, attack.characteristic) for helper in attack.helpers)
            yield Term("helpers", skill, "pc_assist")
