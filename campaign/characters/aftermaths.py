"""The odds beside each way of burning Fate. They come from the character's own numbers alone."""

from typing import Any

from campaign.play.figures import average, percent
from campaign.play.hints import Hints, Moment
from rules.d100.harm.burning_fate import DECLINE, Aftermath, Dying
from rules.d100.odds.aftermaths import aftermath_odds
from rules.odds.distribution import mean
from rules.questions import Choice


def aftermath_hints(moment: Moment[Any]) -> Hints:
    question = moment.asked.question
    assert isinstance(question, Choice)
    assert isinstance(question.about, Dying)
    offered = (Aftermath(option.key) for option in question.options if option.key != DECLINE)
    return {aftermath: _words(question.about, aftermath) for aftermath in offered}


def _words(dying: Dying, aftermath: Aftermath) -> str:
    odds = aftermath_odds(dying.rules, dying.character, aftermath)
    wounds, fatigue = (average(mean(each)).removesuffix(".0") for each in (odds.wounds, odds.fatigue))
    if aftermath is Aftermath.FIGHT_ON:
        return f"{percent(odds.conscious)} to stay awake\nwith {wounds} Wounds,\navg {fatigue} Fatigue"
    return f"{percent(odds.conscious)} to fight on\nLater: {wounds} Wounds,\n{fatigue} Fatigue"
