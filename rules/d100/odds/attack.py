"""The chances of an attack."""

from rules.d100.attack.declaration import Attack
from rules.d100.odds.sampled_attack import sampled_odds
from rules.d100.testing import Result
from rules.odds.answer import Odds
from rules.odds.sampling import Choices, Sampler


def attack_odds(declared: Attack, choices: Choices, sampler: Sampler, *, given: Result | None = None) -> Odds:
    return sampled_odds(declared, choices, sampler, given, "an attack")
