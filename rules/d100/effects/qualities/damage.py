"""Qualities that change the damage dice, or get past armour and Toughness."""

from rules.d100.attack.declaration import Attack, Band, Shot
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.effects.effect import Pool, Quality, TabledQuality
from rules.d100.house_rules import Switch


class Tearing(TabledQuality):
    """Roll one more die, and drop the lowest."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(dropped=1) if pool.kept else pool


class Proven(TabledQuality):
    """Each die counts at least the rating."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(least=self.rating or pool.least)


class Primitive(TabledQuality):
    """Each die counts at most the rating. With no rating, the old lines double the target's armour."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(most=self.rating or pool.most)

    def is_primitive(self, attack: Attack) -> bool:
        rules = attack.rules
        rated = self.rating is not None or rules.uses(Switch.PRIMITIVE_RATINGS)
        return rules.numbers.primitive_doubles and not rated


class Vengeful(TabledQuality):
    """Righteous Fury on the rating or more."""

    def pool(self, shot: Shot, pool: Pool) -> Pool:
        return pool.but(fury_from=self.rating or pool.fury_from)


class RazorSharp(TabledQuality):
    """Pen doubles on a good enough hit."""

    comes_last = True

    def pen(self, shot: Shot, pen: int) -> int:
        numbers = shot.attack.rules.numbers
        return pen * numbers.razor_sharp_times if shot.result.degrees >= numbers.razor_sharp_from else pen


class Melta(TabledQuality):
    """Pen doubles at short range or closer."""

    comes_last = True

    def pen(self, shot: Shot, pen: int) -> int:
        close = shot.attack.range_band in {Band.POINT_BLANK, Band.SHORT}
        return pen * shot.attack.rules.numbers.melta_times if close else pen


class Lance(TabledQuality):
    """Pen is added again for each degree."""

    def pen(self, shot: Shot, pen: int) -> int:
        return pen + shot.attack.wielded.penetration * shot.result.degrees


class Felling(TabledQuality):
    """The target's Unnatural Toughness is less by the rating."""

    def soaker(self, shot: Shot, target: Profile) -> Profile:
        left = max(0, target.unnatural.get(Characteristic.T, 0) - (self.rating or 1))
        return target.but(unnatural={**target.unnatural, Characteristic.T: left})


class Sanctified(Quality):
    """Its hits are holy: Daemonic does not soak them."""

    def banishes(self, attack: Attack) -> bool:
        return True
