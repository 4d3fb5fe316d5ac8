"""The chances that one side of an attack can work out while knowing nothing of the other's numbers."""

from math import prod

from rules.d100.attack.blows import blows_of
from rules.d100.attack.declaration import Attack, Shot
from rules.d100.attack.in_play import needs_test
from rules.d100.attack.to_hit import attack_trial, hits_scored, modifiers_to_hit
from rules.d100.odds.trial import passing, ways_to_roll
from rules.d100.profile import Profile, Reacts

DUMMY = Profile(t=0, wounds=9999, reacts=Reacts.NEVER)


def at_a_dummy(declared: Attack) -> Attack:
    """The same attack on something that stops nothing, so that its wounds are the damage rolled.

    All that is kept of the target is what it adds to the sum to hit, which the attacker is shown.
    """
    bare = declared.but(target=DUMMY, caught=(), cover=0)
    return bare.but(modifier=declared.modifier + _to_hit(declared) - _to_hit(bare))


def _to_hit(attack: Attack) -> int:
    return sum(attack.overrides.get(term.label, term.value) for term in modifiers_to_hit(attack))


def chance_to_hit(*attacks: Attack) -> float:
    """That any of their tests is passed."""
    blows = [blow for each in attacks for blow in blows_of(each)]
    if not all(map(needs_test, blows)):
        return 1.0
    return 1 - prod(
        1 - passing(ways_to_roll(each.rules, each.attacker, attack_trial(each))) for each in blows
    )


def hits_expected(*attacks: Attack) -> float:
    """Scored, before any is avoided."""
    return sum(_hits_of(blow) for each in attacks for blow in blows_of(each))


def _hits_of(blow: Attack) -> float:
    if not needs_test(blow):
        return 1.0
    ways = ways_to_roll(blow.rules, blow.attacker, attack_trial(blow))
    return sum(chance * hits_scored(Shot(blow, result)) for result, _, chance in ways)
