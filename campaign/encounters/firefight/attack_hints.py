"""The odds of an attack in words, from only what the viewer may know of both sides."""

from collections.abc import Sequence

from campaign.play.figures import average, chance_of, mean_of, percent
from campaign.play.hints import Hints, Moment, sampler
from campaign.play.viewer import Viewer
from rules.d100.attack.blows import blows_of
from rules.d100.attack.declaration import Attack, Shot
from rules.d100.attack.reaction import NO_REACTION
from rules.d100.attack.squad import Salvo
from rules.d100.attack.to_hit import hits_scored
from rules.d100.character.profile import Profile, Reacts
from rules.d100.checks.trial import Result
from rules.d100.odds.attack import attack_odds
from rules.d100.odds.midway import Midway, likely_choices
from rules.d100.odds.salvo import salvo_odds
from rules.d100.odds.unrevealed import at_a_dummy, chance_to_hit, hits_expected
from rules.questions import YES, Choice, Question
from rules.story import counted

ATTACKERS_QUESTIONS = ("reroll", "extra_degree", "swap_die", "fury")
DEFENDERS_QUESTIONS = ("react", "reaction_reroll", "reaction_extra_degree")
RUNS, RUNS_A_CHIP = 200, 100  # where odds must be sampled


def _knows(viewer: Viewer, *people: Profile) -> bool:
    return all(viewer.is_in(who.confidants) for who in people)


def _rolled(declared: Attack, given: Result | None = None) -> str:
    bare = at_a_dummy(declared)
    return f"{mean_of(attack_odds(bare, likely_choices(bare), sampler(RUNS_A_CHIP), given=given))} damage"


def chip_hint(viewer: Viewer, declared: Attack) -> str:
    hit = f"{percent(chance_to_hit(declared))} hit"
    if not _knows(viewer, declared.target):
        return f"{hit} · {average(hits_expected(declared))} hits\n{_rolled(declared)}"
    odds = attack_odds(declared.but(caught=()), likely_choices(declared), sampler(RUNS_A_CHIP))
    return f"{hit} · {chance_of(odds, 'drop')} drop\n{mean_of(odds)} wounds"


def plan_hint(viewer: Viewer, attacks: Sequence[Attack]) -> str:
    first, hit = attacks[0], f"{percent(chance_to_hit(*attacks))} to hit"
    if not _knows(viewer, *(each.target for each in attacks)):
        bare = [at_a_dummy(each) for each in attacks]
        damage = mean_of(salvo_odds(bare, likely_choices(bare[0]), sampler(RUNS)))
        hits = average(hits_expected(*attacks))
        return f"{hit} · {hits} hits · {damage} damage\nOn average, before any defence."
    choices = likely_choices(first)
    odds = salvo_odds([each.but(caught=()) for each in attacks], choices, sampler(RUNS))
    figures = f"{hit} · {mean_of(odds)} wounds · {chance_of(odds, 'drop')} to drop"
    if len(attacks) > 1:
        return f"{figures}\nAll together. Each chip shows the first attack."
    if choices["react"] == NO_REACTION or first.target.reacts is Reacts.NEVER:
        return f"{figures}\nOn average, with no reaction."
    return f"{figures}\nOn average, if they try to {choices['react'].capitalize()}."


def lines_for(question: Question) -> int:
    if question.kind in ATTACKERS_QUESTIONS + DEFENDERS_QUESTIONS:
        return 2
    return 1 if question.kind.endswith("_reroll") else 0


def question_hints(moment: Moment[Salvo]) -> Hints:
    question, midway = moment.asked.question, Midway(moment.setup, moment.progress.used, moment.asked)
    assert isinstance(question, Choice)
    if question.kind not in ATTACKERS_QUESTIONS + DEFENDERS_QUESTIONS:
        return {YES: f"{_chance_again(midway)} to pass"}
    word = _attacking if question.kind in ATTACKERS_QUESTIONS else _defending
    return {option.key: word(moment.viewer, midway, option.key) for option in question.options}


def _chance_again(midway: Midway) -> str:
    return percent((midway.sum_rolled_against().chance or 0) / 100)


def _harm(midway: Midway, option: str, hits: str = "") -> str:
    """Figures with margins are longer, and take the line that the hits would have."""
    odds = midway.wounds(option, sampler(RUNS))
    wounds, drop = f"{mean_of(odds)} wounds", f"{chance_of(odds, 'drop')} drop"
    return f"{hits}\n{wounds} · {drop}" if hits and not odds.runs else f"{wounds}\n{drop}"


def _attacking(viewer: Viewer, midway: Midway, option: str) -> str:
    declared = midway.declared
    known = _knows(viewer, declared.target, *declared.caught)
    if midway.kind in ("swap_die", "fury"):
        return (
            _harm(midway, option) if known else f"{mean_of(midway.damage_rolled(option, sampler()))} damage"
        )
    if midway.kind == "reroll" and option != YES:
        return "A miss"
    given = None if midway.kind == "reroll" else midway.result(option)
    hits = (
        counted(hits_scored(Shot(midway.blow, given)), "hit") if given else f"{_chance_again(midway)} to hit"
    )
    if known:
        return _harm(midway, option, hits)
    return hits if len(blows_of(declared)) > 1 else f"{hits}\n{_rolled(declared, given)}"


def _defending(viewer: Viewer, midway: Midway, option: str) -> str:
    declared, landing = midway.declared, midway.hits_landing(option)
    if landing.distribution[0] == 1:
        return "No hit lands"
    most, certain = len(landing.distribution) - 1, landing.distribution[-1] == 1
    hits = f"{counted(most, 'hit')} land{'s' * (most == 1)}" if certain else f"{mean_of(landing)} hits land"
    if midway.is_about_the_target and _knows(viewer, declared.attacker, *declared.helpers, *declared.caught):
        return _harm(midway, option, hits)
    unhit = landing.distribution[0]
    says_more = unhit and (most > 1 or midway.kind != "react")  # than the option's own chance
    return f"{hits}\n{percent(unhit)} to avoid {'all' if most > 1 else 'it'}" if says_more else hits
