"""A plain chase as a user of icepool would model it, from the rule's text and none of our code."""

from icepool import d
from icepool import map as map_dice

SWING = 4


def icepool_chase(setup):
    """The pursuer's chance and the quarry's, for two Dark Heresy 2 runners who take no aids."""
    points = setup.get("points", 3)
    pursuer, quarry = setup["pursuer"], setup["quarry"]
    chasing, fleeing = (
        _test(one, other, setup.get("crowd", 0)) for one, other in [(pursuer, quarry), (quarry, pursuer)]
    )
    one_round = map_dice(lambda one, other: (_swing(one, other), _swing(other, one)), chasing, fleeing)

    def step(tally, swings):
        if max(tally) >= points:
            return tally
        return max(0, tally[0] + swings[0]), max(0, tally[1] + swings[1])

    final = map_dice(step, (0, 0), one_round.simplify(), repeat="inf", star=False)
    caught = final.marginals[0].probability(">=", points)
    return float(caught), float(1 - caught)


def _test(runner, rival, crowd):
    """(Degrees, bonus, minus the roll). A failure's degrees are negative; what cannot matter is left at 0."""
    strength, skills = runner.get("s", 30), runner.get("skills", {})
    faster = max(0, max(1, runner.get("ag", 30) // 10) - max(1, rival.get("ag", 30) // 10))
    target = strength + skills.get("athletics", -20) + max(-60, min(60, 5 * faster + crowd))
    roll_breaks_ties = strength // 10 == rival.get("s", 30) // 10

    def judge(roll):
        passed = roll == 1 or (roll <= target and roll != 100)
        degrees = 1 + abs(target // 10 - roll // 10) if passed == (roll <= target) else 1
        if passed:
            return degrees, strength // 10, -roll if roll_breaks_ties else 0
        return (-SWING if degrees >= SWING else -1), 0, 0

    return d(100).map(judge)


def _swing(mine, theirs):
    if mine[0] > 0 and mine > theirs:
        return 2 if mine[0] - max(0, theirs[0]) >= SWING else 1
    return -1 if mine[0] <= -SWING else 0
