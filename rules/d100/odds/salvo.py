"""The chances of a squad's attacks, taken together."""

from collections.abc import Sequence

from rules.d100.attack.declaration import Attack
from rules.d100.attack.procedure import attack
from rules.d100.character.profile import Profile
from rules.d100.odds.attack import attack_odds
from rules.d100.odds.sampled_attack import seen_in
from rules.odds.answer import Odds
from rules.odds.sampling import Choices, Sampler, Seen
from rules.questions import Procedure

MOST_ATTACKS_PLAYED = 1200


def salvo_odds(attacks: Sequence[Attack], choices: Choices, sampler: Sampler) -> Odds:
    """Counts the wounds of them all. "drop" is the chance that any of their targets is dropped."""
    if len(attacks) == 1:
        return attack_odds(attacks[0], choices, sampler)
    fewer = Sampler(sampler.luck, max(1, min(sampler.runs, MOST_ATTACKS_PLAYED // len(attacks))))
    return fewer.odds(lambda: _in_turn(attacks), choices, lambda seen: seen, "several attacks in turn")


def _in_turn(attacks: Sequence[Attack]) -> Procedure[Seen]:
    targets: dict[str, Profile] = {}
    total, dropped = 0, False
    for each in attacks:
        target = targets.get(each.target.id, each.target)
        if target.targetable:
            outcome = yield from attack(each.on(target))
            wounds, happened = seen_in(each, outcome)
            targets[target.id], total, dropped = outcome.target, total + wounds, dropped or happened["drop"]
    return total, {"drop": dropped}
