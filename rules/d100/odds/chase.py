"""Who wins a chase from its present score, in how many rounds, and what a runner's choices are worth."""

from collections import Counter, defaultdict

from rules.d100.chase.aids import NO_AID, Aid, barred_aids
from rules.d100.chase.field import Course, Ending, Field, Gait, Pursuit, Runner
from rules.d100.chase.round import RoundOutcome, chase_round, ending_of, next_round, paired, scored, swung
from rules.d100.checks.trial import judge
from rules.d100.odds.chase_round import FACES, Swings, help_chances, round_swings
from rules.d100.odds.unknown import unknown_house_rule
from rules.odds.answer import Odds
from rules.odds.sampling import Choices, Sampler, Seen, chosen
from rules.questions import YES, Procedure
from rules.record import Record, Refused
from rules.replay import run

# From the chances of one round to those of the whole chase. Each tally is a state of a Markov chain.

NEGLIGIBLE = 1e-10
MOST_ROUNDS = 1000
CAUGHT, ESCAPED = -1, -2
_ENDS = {Ending.CAUGHT: CAUGHT, Ending.ESCAPED: ESCAPED}


class Chain:
    """Tallies are numbered from 0, the start. Each has its chances of what comes a round later."""

    def __init__(self, course: Course, start: Pursuit, swings: Swings) -> None:
        self.steps: list[dict[int, float]] = []
        tallies, numbers = [start], dict[Pursuit, int]()
        for tally in tallies:  # which grows, as new ones are reached
            step: dict[int, float] = defaultdict(float)
            for swing, chance in swings.items():
                after = swung(tally, *swing)
                if (number := numbers.get(after)) is None:
                    number = numbers[after] = _ENDS.get(ending_of(course, after), len(tallies))
                    if number >= 0:
                        tallies.append(after)
                step[number] += chance
            self.steps.append(step)

    def chances(self) -> tuple[float, float]:
        """The pursuer's, and the quarry's.

        Tallies are taken out one by one, and the ways through each go straight to where they led. Nothing
        is subtracted, so that even a chase of a million rounds keeps its accuracy.
        """
        steps = [step.copy() for step in self.steps]
        for last in reversed(range(len(steps))):
            steps[last].pop(last, None)
            leaving = sum(steps[last].values())
            onward = steps[last] = {to: chance / leaving for to, chance in steps[last].items()}
            for step in steps[:last]:
                if through := step.pop(last, 0.0):
                    for to, chance in onward.items():
                        step[to] += through * chance
        return steps[0].get(CAUGHT, 0.0), steps[0].get(ESCAPED, 0.0)

    def rounds(self) -> list[float]:
        """The chance of each length. The last takes in all that are longer."""
        steps = [list(step.items()) for step in self.steps]
        lengths, now, running = [0.0], [1.0], 1.0
        while running > NEGLIGIBLE and len(lengths) <= MOST_ROUNDS:
            after = [0.0] * (len(steps) + len(_ENDS))
            for here, step in zip(now, steps, strict=False):
                if here:
                    for to, chance in step:
                        after[to] += here * chance
            lengths.append(after.pop() + after.pop())
            now, running = after, sum(after)
        lengths[-1] += running
        return lengths


# What the exact path has been checked against. Anything new is sampled until it is listed here.
KNOWN_TERMS = frozenset(
    {
        *("points", "baseline", "crowd", "pursuer_terrain", "quarry_terrain", "leaps", "stumbles"),
        *("drives", "half_move", "automatic", "always_offer_fate"),
    }
)

MOST_TESTS = 6000  # one for each runner in each round, over all the sampled chases
FEWEST_RUNS = 20


def chase_odds(field: Field, choices: Choices, sampler: Sampler) -> Odds:
    """Counts the rounds left. "pursuer" is the chance that anyone is caught; "quarry", that nobody is.

    A runner's choices hold for every round: {"quarry.aid": "obstacle", "pursuer.reroll": "yes"}, by id.
    """
    if not field.course.points:
        raise Refused("A chase with no tally ends when the GM says. For its odds, give it 1 or more points.")
    if not any(pursuit.live for pursuit in field.pursuits):
        raise Refused("That chase is over.")
    aids = _aids(field, choices)
    if why := _why_not_exact(field, choices):
        return _sampled(field, choices, sampler, why)
    (pursuit,) = field.pursuits
    chain = Chain(field.course, pursuit, round_swings(field, pursuit, aids))
    caught, escaped = chain.chances()
    return Odds(tuple(chain.rounds()), {"pursuer": caught, "quarry": escaped})


def _why_not_exact(field: Field, choices: Choices) -> str:
    """Nothing, if it is."""
    if len(field.runners) > 2 or not field.pursuits[0].quarry:
        return "there are more than two runners"
    if unknown := unknown_house_rule(field.rules.house_rules):
        return f"{unknown} is new to the exact odds"
    if new_terms := _new_terms(field.course, Course()) or [
        name for runner in field.runners for name in _new_terms(runner.gait, Gait())
    ]:
        return f"“{new_terms[0]}” is new to the exact odds"
    if any(each.who.fate and chosen(choices, f"{each.id}.reroll") == YES for each in field.runners):
        return f"{field.rules.numbers.fate_name} is spent on re-rolls"
    return ""


def _new_terms(terms: Course | Gait, usual: Course | Gait) -> list[str]:
    return [
        name for name, value in terms.besides(*KNOWN_TERMS).items() if value != getattr(usual, name, None)
    ]


def _aids(field: Field, choices: Choices) -> dict[str, Aid]:
    aids = {}
    for runner in field.runners:
        pick = chosen(choices, f"{runner.id}.aid") or NO_AID
        if pick == NO_AID or runner.gait.automatic:
            continue
        if pick not in set(Aid):
            raise Refused(f"“{pick[:40]}” is not an aid. The choices are: {NO_AID}, {', '.join(Aid)}.")
        if why := barred_aids(field, runner).get(pick):
            raise Refused(why)
        aids[runner.id] = Aid(pick)
    return aids


def _sampled(field: Field, choices: Choices, sampler: Sampler, why: str) -> Odds:
    """A few chases are run first, to learn how many there is time for."""
    rounds = MOST_TESTS // len(field.runners)
    scouted, spent = 0, 0
    while spent < rounds // FEWEST_RUNS * 2:
        length, _ = run(_to_the_end(field, rounds), sampler.source(choices)).outcome
        scouted, spent = scouted + 1, spent + length
    runs = rounds * scouted // spent
    if runs < FEWEST_RUNS:
        raise _too_long(field, rounds // FEWEST_RUNS)
    fewer = Sampler(sampler.luck, min(sampler.runs, runs))
    return fewer.odds(lambda: _to_the_end(field, rounds), choices, lambda seen: seen, why)


def _to_the_end(field: Field, all_rounds: int) -> Procedure[Seen]:
    for rounds in range(1, all_rounds // 2):
        field = next_round(field, (yield from chase_round(field)))
        if not any(pursuit.live for pursuit in field.pursuits):
            caught = any(pursuit.ending is Ending.CAUGHT for pursuit in field.pursuits)
            return rounds, {"pursuer": caught, "quarry": not caught}
    raise _too_long(field, all_rounds // FEWEST_RUNS)


def _too_long(field: Field, most: int) -> Refused:
    return Refused(
        f"This chase is too long to sample: with {len(field.runners)} runners the limit is {most} rounds on"
        " average. Lower the points to win, or let a group run as one."
    )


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
