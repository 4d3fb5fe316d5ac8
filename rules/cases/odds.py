"""A case's chances: the setup that `resolve` reads, with choices but no rolls."""

from collections.abc import Callable
from typing import Any

from rules.allocation import odds as allocation_odds
from rules.cases import allocation, d100, evasion, ogres
from rules.cases.reading import Case, Data, option_key, result_of
from rules.d100.chase.aids import NO_AID, Aid
from rules.d100.checks.plain import PlainTest
from rules.d100.odds.attack import attack_odds
from rules.d100.odds.chase import chase_odds
from rules.d100.odds.trial import trial_odds
from rules.evasion import odds as evasion_odds
from rules.odds.answer import Odds
from rules.odds.sampling import Choices, Sampler
from rules.ogres.attack import Attack
from rules.ogres.odds import odds_in_a_row
from rules.record import Refused
from rules.replay import run

_YES_OR_NO = ("yes", "no")
_OPTIONS = {
    "react": ("dodge", "parry", "none"),
    "fury": ("mook", "righteous"),
    "aftermath": ("unconscious", "withdrawn", "fight_on", "none"),
    "aid": (NO_AID, *Aid),
    **dict.fromkeys(("reroll", "reaction_reroll", "extra_degree", "swap_die"), _YES_OR_NO),
}
"""A choice that is not on offer gives way to the passive one, so a misspelt one would pass unseen."""


def _test(test: PlainTest, choices: Choices, sampler: Sampler) -> Odds:
    who = run(test.paid_for(test.rules, test.character), sampler.source(choices)).outcome
    return trial_odds(test.rules, who, test.trial, choices)


def _skirmish(attacks: tuple[Attack, int], choices: Choices, _: Sampler) -> Odds:
    return odds_in_a_row(*attacks, choices)


ODDS: dict[str, tuple[Callable[[Data], Any], Callable[[Any, Choices, Sampler], Odds], str]] = {
    "test": (d100.read_test, _test, "degrees"),
    "attack": (d100.read_attack, attack_odds, "wounds"),
    "chase": (d100.read_field, chase_odds, "rounds"),
    "volley": (allocation.read_volley, allocation_odds.volley_odds, "casualties"),
    "evasion_volley": (evasion.read_volley, evasion_odds.volley_odds, "casualties"),
    "skirmish_attack": (ogres.read_attacks, _skirmish, "wounds"),
}
"""For each procedure: how its setup is read, how its odds are found, and what they count."""


def odds_of(case: object, sampler: Sampler, clock: Callable[[], float]) -> Data:
    """One case's chances, or `{"refused": why}`. The caller brings the clock, in seconds."""
    return result_of(case, lambda parsed: _work_out(parsed, sampler, clock))


def _work_out(case: Case, sampler: Sampler, clock: Callable[[], float]) -> Data:
    if case.procedure not in ODDS:
        raise Refused(f"There are no odds for “{case.procedure[:40]}”. There are for: {', '.join(ODDS)}.")
    read, work, counted = ODDS[case.procedure]
    setup, choices = read(case.setup), _choices(case.answers)
    began = clock()
    odds = work(setup, choices, sampler)
    return {"elapsed_ms": round(1000 * (clock() - began), 4)} | _report(odds, counted)


def _report(odds: Odds, counted: str) -> Data:
    result: Data = {"exact": not odds.runs, **odds.chances, "of": counted, "mean": odds.mean}
    if odds.runs:
        result["sampled"] = {
            "why": odds.why_sampled,
            "runs": odds.runs,
            "margin": max(map(odds.margin, (*odds.distribution, *odds.chances.values()))),
            "mean_margin": odds.mean_margin,
        }
    return result | {
        "distribution": {str(value): each for value, each in enumerate(odds.distribution) if each}
    }


def _choices(answers: Data) -> Choices:
    """A choice holds every time that it is asked. Rolls and rulings, which are numbers, are left out."""
    choices = {}
    for name, given in answers.items():
        listed = given if isinstance(given, list) else [given]
        keys = {option_key(each) for each in listed if isinstance(each, str | bool)}
        if len(keys) > 1:
            raise Refused(f"For odds a choice is made the same way every time: give “{name[:40]}” one value.")
        for key in keys:
            options = _OPTIONS.get(name.rpartition(".")[2], (key,))
            if key not in options:
                raise Refused(f"“{name[:40]}” cannot be “{key[:40]}”. Use one of: {', '.join(options)}.")
            choices[name] = key
    return choices
