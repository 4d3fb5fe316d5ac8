"""Working out a question and the options beside it, within one page's allowance of sampling."""

import random
from dataclasses import dataclass

from campaign.odds.questions.question import Question, Values
from rules.odds.answer import Odds
from rules.odds.sampling import Sampler
from rules.record import Refused

MOST_OPTIONS = 8
RUNS_A_PAGE, DICE_A_PAGE = 3000, 30_000
TRIAL_RUNS, FEWEST_RUNS = 2, 20
FEW_DICE = 100  # a trial that threw fewer may only have missed, so a longer one is made
SEED = 0  # so that an address gives everyone the same figures


@dataclass(frozen=True)
class Option:
    label: str
    odds: Odds | None
    refused: str = ""
    as_asked: bool = False


class _Luck:
    def __init__(self) -> None:
        self.random, self.dice = random.Random(SEED).random, 0

    def __call__(self) -> float:
        self.dice += 1
        return self.random()


def answer(question: Question) -> tuple[Odds, list[Option]]:
    """An option that the rules refuse says why, and leaves the others standing."""
    values = question.cleaned_data
    compared = question.comparisons[values["compare"]].options[:MOST_OPTIONS]
    shares = 1 + sum(values | changes != values for _, changes in compared)
    asked, options = _within_share(question, values, shares), []
    for label, changes in compared:
        same = values | changes == values
        try:
            odds = asked if same else _within_share(question, values | changes, shares)
            options.append(Option(label, odds, as_asked=same))
        except Refused as refusal:
            options.append(Option(label, None, question.viewer.reads(str(refusal))))
    return asked, options


def _within_share(question: Question, values: Values, shares: int) -> Odds:
    """A short trial either is exact, or shows how many dice a run takes."""
    luck = _Luck()
    trial = question.odds(values, Sampler(luck, TRIAL_RUNS))
    if not trial.runs:
        return trial
    if luck.dice < FEW_DICE:
        trial = question.odds(values, Sampler(luck := _Luck(), FEWEST_RUNS))
    runs = min(RUNS_A_PAGE, DICE_A_PAGE * trial.runs // max(1, luck.dice)) // shares
    if runs < FEWEST_RUNS:
        raise Refused(
            f"That is too large to sample: a page throws about {DICE_A_PAGE:,} dice at most. "
            "Compare nothing, or ask about fewer dice."
        )
    return question.odds(values, Sampler(_Luck(), runs))
