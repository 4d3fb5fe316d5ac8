"""Dodging and parrying, once a round."""

from rules.d100.attack.declaration import Attack, Circumstance
from rules.d100.profile import Profile, Reacts
from rules.d100.testing import Result, Trial, prepare, take_test
from rules.dice import D100
from rules.questions import Option, Procedure, choose
from rules.story import Line, Tone, counted

NO_REACTION = "none"


def reactions(attack: Attack) -> dict[str, Trial]:
    """The tests that the target could still make against this attack."""
    target = attack.target
    spent = 0 < attack.round == target.reacted_in
    if spent or not target.can_act or Circumstance.UNAWARE in attack.circumstances:
        return {}
    skills = ("dodge", "parry") if attack.weapon.melee else ("dodge",)
    return {skill: prepare(attack.rules, target, skill) for skill in skills}


def react(attack: Attack, hits: int) -> Procedure[tuple[int, Profile]]:
    """The hits that remain, and the target after reacting. Hits come off the end."""
    rules, target, trials = attack.rules, attack.target, reactions(attack)
    if not trials or target.reacts is Reacts.NEVER:
        return hits, target
    if target.reacts is Reacts.ALWAYS:
        skill = max(trials, key=lambda name: trials[name].sum.total)
    else:
        skill = yield from choose(
            "react",
            target,
            f"{attack.attacker} scores {counted(hits, 'hit')} on {target}.",
            *(Option(name, trial.label, dice=D100, sum=trial.sum) for name, trial in trials.items()),
            Option(NO_REACTION, "Take it", "Keep this round's reaction"),
            passive=NO_REACTION,
        )
    if skill == NO_REACTION:
        return hits, target

    def stopped(result: Result) -> int:
        return min(hits, max(1, 1 + result.degrees - rules.numbers.fewest_degrees)) if result.success else 0

    result, target = yield from take_test(
        rules,
        target.but(reacted_in=attack.round),
        trials[skill],
        "reaction",
        fate_kind="reaction_",
        automatic=target.reacts is Reacts.ALWAYS,
        degree_matters=lambda passed: stopped(passed) < hits,
    )
    if avoided := stopped(result):
        how_many = counted(avoided, "hit") if avoided < hits else "the attack"
        yield Line(f"{target} avoids {how_many}.", Tone.GOOD, audience=target.witnesses)
    return hits - avoided, target
