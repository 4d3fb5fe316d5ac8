"""Qualities that get past armour and Toughness."""

from rules.d100.attack.declaration import Band, Shot
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.effects.qualities.quality import Quality


class RazorSharp(Quality):
    """Pen doubles on a good enough hit."""

    comes_last = True

    def pen(self, shot: Shot, pen: int) -> int:
        numbers = shot.attack.rules.numbers
        return pen * numbers.razor_sharp_times if shot.result.degrees >= numbers.razor_sharp_from else pen


class Melta(Quality):
    """Pen doubles at short range or closer."""

    comes_last = True

    def pen(self, shot: Shot, pen: int) -> int:
        close = shot.attack.range_band in {Band.POINT_BLANK, Band.SHORT}
        return pen * shot.attack.rules.numbers.melta_times if close else pen


class Lance(Quality):
    """Pen is added again for each degree."""

    def pen(self, shot: Shot, pen: int) -> int:
        return pen + shot.attack.weapon.pen * shot.result.degrees


class Felling(Quality):
    """The target's Unnatural Toughness is less by the rating."""

    def soaker(self, shot: Shot, target: Profile) -> Profile:
        left = max(0, target.unnatural.get(Characteristic.T, 0) - (self.rating or 1))
        return target.but(unnatural={**target.unnatural, Characteristic.T: left})
