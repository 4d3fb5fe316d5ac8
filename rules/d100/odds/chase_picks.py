"""What one runner's choices in a round are worth, in one pursuit taken by itself."""

from collections import Counter

from rules.d100.chase.aids import NO_AID, Aid
from rules.d100.chase.field import Ending, Field, Pursuit, Runner
from rules.d100.chase.round import RoundOutcome, paired
from rules.d100.chase.scoring import ending_of, scored
from rules.d100.checks.trial import judge
from rules.d100.odds.chase import chase_odds
from rules.d100.odds.chase_round import FACES, help_chances
from rules.odds.sampling import Sampler
from rules.record import Record


class Win(Record, frozen=True):
    chance: float
    margin: float = 0.0


def alone(field: Field, pursuit: Pursuit) -> Field:
    """As if nobody else were running."""
    runners = tuple(runner for runner in field.runners if pursuit.involves(runner.id))
    return field.but(runners=runners, pursuits=(pursuit,))


def mean_effect(pair: Field, runner: Runner, aid: Aid) -> tuple[float, float]:
    """On their own test, and on their rival's. Only an obstacle's depends on the rival's numbers."""
    own, rivals = 0.0, 0.0
    for help_, chance in help_chances(pair, runner, aid).items():
        own -= chance * help_.clears_crowd * (pair.course.crowd or 0)
        own += chance * sum(term.value for key, term in help_.terms if key == runner.id)
        rivals += chance * sum(term.value for key, term in help_.terms if key != runner.id)
    return own, rivals


def win_keeping_to(pair: Field, runner: Runner, pick: str, sampler: Sampler) -> Win:
    """With that pick in every round, against a rival who just runs."""
    odds = chase_odds(pair, {f"{runner.id}.aid": pick}, sampler)
    chance = odds.chances["quarry" if runner.fleeing else "pursuer"]
    return Win(chance, odds.margin(chance))


def win_after(pair: Field, runner: Runner, so_far: RoundOutcome, sampler: Sampler, *, reroll: bool) -> Win:
    """Once both have rolled, if this round stands or is re-rolled, and both just run from then on."""
    rules, (pursuit,) = pair.counting, pair.pursuits
    pursuer, quarry = paired(pair, pursuit, so_far.efforts, so_far.helps)
    mine = quarry if runner.fleeing else pursuer
    results = [judge(rules, mine.who, mine.trial, face) for face in FACES] if reroll else [mine.result]
    efforts = (mine.but(result=result) for result in results)
    tallies = Counter(
        scored(rules, pair.course, pursuit, *((pursuer, each) if runner.fleeing else (each, quarry)))
        for each in efforts
    )
    wins = [
        (_win_from(pair, runner, tally, sampler), times / len(results)) for tally, times in tallies.items()
    ]
    return Win(sum(win.chance * share for win, share in wins), sum(win.margin * share for win, share in wins))


def _win_from(pair: Field, runner: Runner, tally: Pursuit, sampler: Sampler) -> Win:
    ending = ending_of(pair.course, tally)
    if ending is Ending.NOT_YET:
        return win_keeping_to(pair.but(pursuits=(tally,)), runner, NO_AID, sampler)
    return Win(float(runner.fleeing == (ending is Ending.ESCAPED)))
