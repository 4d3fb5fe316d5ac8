"""An attack's chances, found by playing it many times."""

from functools import partial

from rules.d100.attack.blows import blows_of
from rules.d100.attack.declaration import Attack, Shot
from rules.d100.attack.procedure import AttackOutcome, attack
from rules.d100.attack.to_hit import attack_trial, hits_scored
from rules.d100.checks.trial import ALWAYS_PASSES, Result, judge
from rules.d100.harm.wounds import is_brittle
from rules.odds.answer import Odds
from rules.odds.sampling import Choices, Sampler, Seen
from rules.record import Refused

MOST_HITS = 100
HITS_A_SECOND = 8000
TEST_COSTS = 2  # as much time as this many hits


def sampled_odds(
    declared: Attack, choices: Choices, sampler: Sampler, given: Result | None, why: str
) -> Odds:
    blows = blows_of(declared)
    hits = sum(
        _most_hits(blow, given if blow is blows[0] else None) * (1 + len(blow.caught)) for blow in blows
    )
    if hits > MOST_HITS:
        raise Refused(
            f"This attack could land {hits} hits, and odds are given for at most {MOST_HITS}. "
            "Lower the rate of fire, or catch fewer in it."
        )
    runs = min(sampler.runs, HITS_A_SECOND // (hits + TEST_COSTS * len(blows)))
    # Burning Fate comes after the drop, and would hide what caused it.
    unburned = {name: pick for name, pick in choices.items() if name != "aftermath"}
    return Sampler(sampler.luck, runs).odds(
        lambda: attack(declared, given=given), unburned, partial(seen_in, declared), why
    )


def _most_hits(blow: Attack, given: Result | None) -> int:
    return hits_scored(
        Shot(blow, given or judge(blow.rules, blow.attacker, attack_trial(blow), ALWAYS_PASSES))
    )


def seen_in(declared: Attack, outcome: AttackOutcome) -> Seen:
    """What one played attack counts for."""
    wounds, target = sum(hit.wounds for hit in outcome.hits), outcome.target
    spent = wounds > 0 and target.damage >= target.wounds
    return wounds, {
        "hit": outcome.result.success or bool(outcome.hits),
        "jam": outcome.result.jammed or outcome.weapon.jammed,
        "wound": wounds > 0,
        "drop": target.dead if is_brittle(declared.rules, target) else spent,
    }
