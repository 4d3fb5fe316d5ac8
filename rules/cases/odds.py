"""A case's chances: the setup that `resolve` reads, with choices but no rolls."""

from collections.abc import Callable

from rules.allocation import odds as allocation_odds
from rules.cases import allocation, chase, d100, evasion, ogres
from rules.cases.reading import Case, Data, result_of
from rules.cases.script import option_key
from rules.d100.chase.aids import NO_AID, Aid
from rules.d100.odds.attack import attack_odds
from rules.d100.odds.chase import chase_odds
from rules.d100.odds.trial import trial_odds
from rules.evasion import odds as evasion_odds
from rules.odds.answer import Odds
from rules.odds.sampling import Choices, Sampler
from rules.ogres.in_a_row import odds_in_a_row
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


def _test(setup: Data, choices: Choices, sampler: Sampler) -> Odds:
    test = d100.read_test(setup)
    who = run(test.paid_for(test.rules, test.character), sampler.source(choices)).outcome
    return trial_odds(test.rules, who, test.trial, choices)


def _skirmish(setup: Data, choices: Choices, sampler: Sampler) -> Odds:
    first, times = ogres.read_attacks(setup)
    return odds_in_a_row(first, times, choices)


ODDS: dict[str, tuple[str, Callable[[Data, Choices, Sampler], Odds]]] = {
    "test": ("degrees", _test),
    "attack": ("wounds", lambda setup, *how: attack_odds(d100.read_attack(setup), *how)),
    "chase": ("rounds", lambda setup, *how: chase_odds(chase.read_field(setup), *how)),
    "volley": (
        "casualties",
        lambda setup, *how: allocation_odds.volley_odds(allocation.read_volley(setup), *how),
    ),
    "evasion_volley": (
        "casualties",
        lambda setup, *how: evasion_odds.volley_odds(evasion.read_volley(setup), *how),
    ),
    "skirmish_attack": ("wounds", _skirmish),
}
"""For each procedure, what it counts and how."""


def odds_of(case: object, sampler: Sampler) -> Data:
    """One case's chances, or `{"refused": why}`."""
    return result_of(case, lambda parsed: _report(parsed, sampler))


def _report(case: Case, sampler: Sampler) -> Data:
    if case.procedure not in ODDS:
        raise Refused(f"There are no odds for “{case.procedure[:40]}”. There are for: {', '.join(ODDS)}.")
    counted, work = ODDS[case.procedure]
    odds = work(case.setup, _choices(case.answers), sampler)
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
