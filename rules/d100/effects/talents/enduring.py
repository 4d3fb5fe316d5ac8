"""Talents for taking harm, and for getting over it."""

from rules.d100.character.bonuses import bonus
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.checks.trial import Check, passes_for, spend_point
from rules.d100.effects.effect import Talent, half
from rules.d100.harm.wounds import Damaged
from rules.d100.house_rules import Switch
from rules.d100.ruleset import Ruleset
from rules.dice import D100
from rules.questions import NO, YES, Option, Procedure, agree, roll, settled
from rules.record import Refused
from rules.story import Line, Term, Tone


class TrueGrit(Talent):
    """Each hit's critical damage is less by TB, but at least 1. In the old lines it is halved, rounded up."""

    def critical_taken(self, rules: Ruleset, who: Profile, points: int) -> int:
        return half(points) if rules.is_old else max(1, points - bonus(rules, who, Characteristic.T))


class IronJaw(Talent):
    """Whenever they would be stunned, a free Toughness test cancels it."""

    def withstands(self, rules: Ruleset, who: Profile, harm: str) -> Procedure[tuple[bool, Profile]]:
        if harm != Condition.STUNNED or who.unconscious:
            return settled((False, who))
        return passes_for(self, rules, who, Characteristic.T)


class DieHard(Talent):
    """A Willpower test avoids the Fatigue of blood loss. Where blood loss kills, that roll is made twice."""

    def withstands(self, rules: Ruleset, who: Profile, harm: str) -> Procedure[tuple[bool, Profile]]:
        if harm == "bleeding":
            return (yield from passes_for(self, rules, who, Characteristic.WP))
        if harm != "bleeding to death":
            return False, who
        risk = rules.numbers.blood_loss_kills
        thrown = yield from roll(
            "blood_loss", who, f"{self.name}, a second roll: {risk} or less is death", D100
        )
        yield Line(f"{who} rolls again: {self.name}.", Tone.NOTE, thrown, audience=who.confidants)
        return thrown.total > risk, who


class NeverDie(Talent):
    """In a fight, stuns are ignored, and Fatigue and critical effects wait for its end. Death does not wait.

    In Dark Heresy 2 it costs a Fate point, which lasts the fight. Fatigue that has waited never kills.
    """

    spellings = ("Duty Unto Death",)

    def postpones(self, rules: Ruleset, who: Profile) -> Procedure[tuple[bool, Profile]]:
        if rules.line != "dh2" or who.postponed is not None:
            return True, who
        fate = rules.numbers.fate_name
        prompt = f"{self.name}: spend {fate} to put off critical effects, Fatigue and stuns for this fight?"
        spend = Option(YES, "Fight on", f"{who.fate} {fate} left", fate=True)
        if not (who.fate and (yield from agree("never_die", who, prompt, spend, Option(NO, "Suffer it")))):
            return False, who
        return True, (yield from spend_point(rules, who, "fight on through the pain"))


class Hardy(Talent):
    """For first aid and rest, they always count as lightly damaged."""

    def heals_as(self, rules: Ruleset, who: Profile, damaged: Damaged) -> Damaged:
        return Damaged.LIGHTLY


class Autosanguine(Hardy):
    """They always count as lightly damaged, and a day's rest heals at least 2 Wounds."""

    def rest(self, rules: Ruleset, who: Profile, wounds: int) -> int:
        return max(2, wounds)


class MasterChirurgeon(Talent):
    """+10 to Medicae. First aid that would heal 1 Wound heals 2."""

    perk = "+10 to Medicae"

    def first_aid(self, rules: Ruleset, medic: Profile, patient: Profile, wounds: int) -> int:
        return 2 if wounds == 1 else wounds


class SuperiorChirurgeon(Talent):
    """+20 to Medicae. First aid takes no penalty for heavy damage, and only -10 for any critical damage."""

    perk = "+20 to Medicae"

    def amend_test(self, check: Check, term: Term) -> int:
        if "first aid" not in check.purposes or term.label not in {Damaged.HEAVILY, Damaged.CRITICALLY}:
            return term.value
        return max(term.value, -10 if term.label == Damaged.CRITICALLY else 0)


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
