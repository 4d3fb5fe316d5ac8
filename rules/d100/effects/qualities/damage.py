"""Qualities that change the damage dice."""

from rules.d100.attack.declaration import Attack, Shot
from rules.d100.effects.hooks import Pool
from rules.d100.effects.qualities.quality import Quality
from rules.d100.house_rules import Switch


class Tearing(Quality):
    """Roll one more die, and drop the lowest."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(dropped=1) if pool.kept else pool


class Proven(Quality):
    """Each die counts at least the rating."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(least=self.rating or pool.least)


class Primitive(Quality):
    """Each die counts at most the rating. With no rating, the old lines double the target's armour."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(most=self.rating or pool.most)

    def is_primitive(self, attack: Attack) -> bool:
        rules = attack.rules
        rated = self.rating is not None or rules.uses(Switch.PRIMITIVE_RATINGS)
        return rules.numbers.primitive_doubles and not rated


class Vengeful(Quality):
    """Righteous Fury on the rating or more."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(fury_from=self.rating or pool.fury_from)
