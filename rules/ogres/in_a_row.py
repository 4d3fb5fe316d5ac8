"""The odds of one figure attacking another again and again, as its pattern of wounds comes round."""

from collections import Counter, defaultdict
from functools import cache

from rules.odds.answer import Odds
from rules.odds.sampling import Choices, standing_answer
from rules.ogres.attack import D20, Attack, attack
from rules.ogres.figure import Figure
from rules.ogres.odds import Ways, odds_of
from rules.questions import Answer, How, Roll
from rules.record import Refused
from rules.replay import Asked, run

MOST_IN_A_ROW = 50
Pair = tuple[Figure, Figure]


def odds_in_a_row(first: Attack, times: int, choices: Choices) -> Odds:
    """Counts wounds. Each attack is played with every face of the d20, so it is always exact."""
    if times > MOST_IN_A_ROW:
        raise Refused(f"Odds are given for at most {MOST_IN_A_ROW} attacks in a row, not {times}.")

    def played(pair: Pair, face: int) -> Pair:
        def answer(asked: Asked) -> Answer | None:
            rolled = isinstance(asked.question, Roll)
            return Answer((face,), How.ROLLED) if rolled else standing_answer(choices, asked)

        attacker, target = run(
            attack(first.but(attackers=pair[:1], targets=pair[1:])), answer
        ).outcome.figures
        return attacker.but(hits=attacker.hits % len(attacker.stats.pattern)), target

    @cache
    def outcomes(pair: Pair) -> Counter[Pair]:
        return Counter(played(pair, face) for face in range(1, D20.sides + 1))

    ways = {(first.attackers[0], first.targets[0]): 1.0}
    for _ in range(times):
        after: dict[Pair, float] = defaultdict(float)
        for pair, chance in ways.items():
            for then, faces in outcomes(pair).items():
                after[then] += chance * faces / D20.sides
        ways = after
    ends: Ways = defaultdict(float)
    for (_, target), chance in ways.items():
        ends[(target,)] += chance
    return odds_of(first, ends)
