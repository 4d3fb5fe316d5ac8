from rules.d100.attack.declaration import Shot
from rules.d100.effects.effect import House, Pool
from rules.d100.effects.qualities.damage import Primitive


class Rule(House):
    """An unrated Primitive weapon is rated by its modifier: +1 or less (6), +2 (7), +3 or more (8)."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        weapon, numbers = shot.attack.wielded, shot.attack.rules.numbers
        primitive = shot.attack.effects.find(Primitive)
        if primitive is None or primitive.rating is not None:
            return pool
        return pool.but(
            most=min(
                numbers.highest_primitive, numbers.lowest_primitive + max(0, weapon.formula.modifier - 1)
            )
        )
