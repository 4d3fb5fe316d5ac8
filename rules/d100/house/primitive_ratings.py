from rules.d100.attack.declaration import Shot
from rules.d100.attack.hooks import Hook, Pool
from rules.d100.qualities import qualities_of
from rules.d100.qualities.damage import Primitive

LOWEST_RATING, HIGHEST_RATING = 6, 8


class Rule(Hook):
    """An unrated Primitive weapon is rated by its modifier: +1 or less (6), +2 (7), +3 or more (8)."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        weapon = shot.attack.weapon
        if not any(isinstance(each, Primitive) and each.rating is None for each in qualities_of(weapon)):
            return pool
        return pool.but(most=min(HIGHEST_RATING, LOWEST_RATING + max(0, weapon.formula.modifier - 1)))
