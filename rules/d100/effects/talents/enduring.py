"""Talents for taking harm, and for getting over it."""

from rules.d100.character.bonuses import bonus
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.effects.effect import Talent, half
from rules.d100.house_rules import Switch
from rules.d100.ruleset import Ruleset
from rules.record import Refused


class TrueGrit(Talent):
    """Each hit's critical damage is less by TB, but at least 1. In the old lines it is halved, rounded up."""

    def critical_taken(self, rules: Ruleset, who: Profile, points: int) -> int:
        return half(points) if rules.is_old else max(1, points - bonus(rules, who, Characteristic.T))


class SoundConstitution(Talent):
    """One more Wound, each time that XP buys it. A sheet that is typed or imported counts it already."""

    specialised = True  # a second purchase may be told apart by any bracket

    def check_allowed(self, rules: Ruleset, who: Profile) -> None:
        if rules.uses(Switch.STARTING_WOUNDS) and who.is_pc:
            raise Refused(
                "Sound Constitution cannot be bought under Starting Wounds: Wounds grow with Toughness."
            )

    def bought(self, rules: Ruleset, who: Profile) -> Profile:
        return who.but(wounds=who.wounds + 1)
