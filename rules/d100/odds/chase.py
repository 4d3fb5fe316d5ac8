"""Who wins a chase from its present score, and in how many rounds."""

from rules.d100.chase.aids import NO_AID, Aid, barred_aids
from rules.d100.chase.field import Course, Ending, Field, Gait
from rules.d100.chase.round import chase_round, next_round
from rules.d100.odds.chase_chain import Chain
from rules.d100.odds.chase_round import round_swings
from rules.d100.odds.unknown import unknown_house_rule
from rules.odds.answer import Odds
from rules.odds.sampling import Choices, Sampler, Seen, chosen
from rules.questions import YES, Procedure
from rules.record import Refused
from rules.replay import run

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
