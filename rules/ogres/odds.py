"""The wounds of an attack: exact, unless a horde is spread over too many targets to follow."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from rules.odds.answer import Odds
from rules.odds.distribution import tally
from rules.odds.sampling import Choices, Sampler, Seen, standing_answer
from rules.ogres.attack import D20, MISS, Attack, Outcome, attack, land_hit, result_of
from rules.ogres.figure import Figure, State
from rules.questions import Answer, How, Roll
from rules.record import Refused
from rules.replay import Asked, run

MOST_STEPS = 40_000  # each is one target, in one way that the rush may have gone
MOST_EFFORT = 600_000  # of all the runs together: about a second

Ways = dict[tuple[Figure, ...], float]
"""The chance of each way that the targets may stand."""


def attack_odds(declared: Attack, choices: Choices, sampler: Sampler) -> Odds:
    """Counts wounds to all targets. Chances, for any of them: "hit", "drop" (goes down, or dies), "kill"."""
    ways = _ways(declared, choices)
    if ways is None:
        return _sampled(declared, choices, sampler)
    return odds_of(declared, ways)


def odds_of(declared: Attack, ways: Ways) -> Odds:
    """What the ways that an attack may leave its targets come to."""
    seen = [(_see(declared, targets), chance) for targets, chance in ways.items()]
    chances: dict[str, float] = defaultdict(float)
    for (_, events), chance in seen:
        for event, happened in events.items():
            chances[event] += chance * happened
    return Odds(tuple(tally((wounds, chance) for (wounds, _), chance in seen)), dict(chances))


def _see(declared: Attack, after: Sequence[Figure]) -> Seen:
    pairs = list(zip(declared.targets, after, strict=True))
    wounds = sum(now.taken - was.taken for was, now in pairs)
    fallen = [now.state for was, now in pairs if now.state is not was.state]
    return wounds, {"hit": wounds > 0, "drop": bool(fallen), "kill": State.DEAD in fallen}


def _ways(declared: Attack, choices: Choices) -> Ways | None:
    @cache
    def blow(attacker: Figure, target: Figure) -> list[tuple[Figure, float]]:
        bonus = declared.bonus(target)
        results = Counter(result_of(face, bonus) for face in range(1, D20.sides + 1))
        return [(struck(attacker, target, result), faces / D20.sides) for result, faces in results.items()]

    def struck(attacker: Figure, target: Figure, result: int) -> Figure:
        if result == MISS:
            return target
        hit = land_hit(attacker, target, result, declared.stakes)
        return run(hit, lambda asked: standing_answer(choices, asked)).outcome[1]

    ways, steps = {declared.targets: 1.0}, 0
    for place, attacker in enumerate(declared.attackers):
        steps += len(ways) * len(declared.targets)
        if steps > MOST_STEPS:
            return None
        after: Ways = defaultdict(float)
        for now, chance in ways.items():
            if (target := declared.next_target(place, now)) is None:
                after[now] += chance
                continue
            for hurt, share in blow(attacker, target):
                after[tuple(hurt if each is target else each for each in now)] += chance * share
        ways = after
    return ways


def _sampled(declared: Attack, choices: Choices, sampler: Sampler) -> Odds:
    def see(outcome: Outcome) -> Seen:
        now = {each.key: each for each in outcome.figures}
        return _see(declared, [now[each.key] for each in declared.targets])

    effort = len(declared.attackers) * (15 + len(declared.targets))
    fewer = replace(sampler, runs=min(sampler.runs, MOST_EFFORT // effort))
    return fewer.odds(lambda: attack(declared), choices, see, "the horde has too many targets to follow")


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
