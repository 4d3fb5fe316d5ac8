from rules.d100.attack.declaration import Shot
from rules.d100.effects.hooks import Hook, Pool
from rules.d100.effects.qualities import qualities_of
from rules.d100.effects.qualities.damage import Primitive


class Rule(Hook):
    """An unrated Primitive weapon is rated by its modifier: +1 or less (6), +2 (7), +3 or more (8)."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        weapon, numbers = shot.attack.weapon, shot.attack.rules.numbers
        if not any(isinstance(each, Primitive) and each.rating is None for each in qualities_of(weapon)):
            return pool
        return pool.but(
            most=min(
                numbers.highest_primitive, numbers.lowest_primitive + max(0, weapon.formula.modifier - 1)
            )
        )
