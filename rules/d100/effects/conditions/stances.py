"""Stances, which are taken with an action and last until the next turn."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Attack, Exchange, Mode
from rules.d100.attack.procedure import face_pinning
from rules.d100.character.profile import Profile
from rules.d100.checks.trial import Check
from rules.d100.effects.effect import ConditionEffect
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure
from rules.story import Term

_RULE = "a_whole_turn"


class DefensiveStance(ConditionEffect):
    """One more reaction, and harder to strike."""

    section = _RULE

    def to_be_hit(self, attack: Attack) -> Iterator[Term]:
        if attack.weapon.melee:
            yield Term("defensive stance", attack.rules.numbers.defensive_stance, self.rule)

    def extra_reactions(self, attack: Attack) -> Iterator[tuple[str, ...]]:
        yield "dodge", "parry"


class GuardedStance(ConditionEffect):
    """Worse at attacking, and better at reacting. In the old lines its full action pays for one attack."""

    section = _RULE

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        yield Term("guarded", attack.rules.numbers.guarded_attack, self.rule)

    def test(self, check: Check) -> Iterator[Term]:
        if check.is_for("reaction"):
            yield Term("guarded", check.rules.numbers.guarded_reaction, self.rule)

    def halves(self, rules: Ruleset, who: Profile, action: str, halves: int) -> int:
        return 0 if rules.is_old and action == Mode.SINGLE else halves


class OnOverwatch(ConditionEffect):
    """Whoever they shoot at tests against Pinning."""

    section = _RULE

    def idle(self, attack: Attack) -> bool:
        return not attack.from_overwatch

    def after_attack(self, exchange: Exchange) -> Procedure[Exchange]:
        attack = exchange.shot.attack
        if self.idle(attack) or exchange.shot.result.jammed:
            return exchange
        modifier = attack.rules.numbers.pinning_overwatch
        return exchange.but(target=(yield from face_pinning(attack, exchange.target, modifier)))
