"""Stopping hits before they land: a Dodge or Parry once a round, a leap from a spray, and force fields."""

from rules.d100.attack.declaration import Attack, Circumstance
from rules.d100.attack.to_hit import hindrances
from rules.d100.character.conditions import Condition
from rules.d100.character.gear import Item, ItemKind
from rules.d100.character.profile import Characteristic, Profile, Reacts
from rules.d100.character.uses import REACTION
from rules.d100.checks.trial import Result, Trial, prepare, resist, take_test
from rules.d100.editions import Edition
from rules.d100.effects.in_play import hooks_of, sprays
from rules.d100.effects.qualities import qualities_of
from rules.dice import D100, Dice
from rules.questions import Option, Procedure, Spent, choose, roll
from rules.story import Line, Term, Tone, counted, first_allowed

NO_REACTION = "none"


def reactions(attack: Attack) -> dict[str, Trial]:
    """The tests that the target could still make against this attack."""
    rules, target = attack.rules, attack.target
    spent = target.used(REACTION, attack.round) or Condition.OFF_GUARD in target.conditions
    if spent or not _can_move(attack):
        return {}
    numbers, held, prone = rules.numbers, hindrances(rules, target), Condition.PRONE in target.conditions
    trials = {"dodge": prepare(rules, target, "dodge", [*held, _lying(numbers.prone_dodge * prone)])}
    parryable = attack.weapon.melee and all(hook.can_be_parried for hook in hooks_of(attack))
    if parryable and (guard := _best_guard(numbers, target)):
        trials["parry"] = prepare(rules, target, "parry", [guard, *held, _lying(numbers.prone_parry * prone)])
    return trials


def _can_move(attack: Attack) -> bool:
    target = attack.target
    return target.can_act and not target.helpless and Circumstance.UNAWARE not in attack.circumstances


def _lying(modifier: int) -> Term:
    return Term("prone", modifier, "conditions_in_sums")


def _best_guard(numbers: Edition, who: Profile) -> Term | None:
    """What their best weapon for it adds to a Parry, if any of them can parry at all."""
    guards = []
    for weapon in who.weapons if numbers.parry_needs_weapon else who.arms:
        qualities = qualities_of(weapon)
        if weapon.melee and all(each.can_parry for each in qualities):
            guards.append(Term(weapon.name, sum(each.to_parry(numbers) for each in qualities), "qualities"))
    return max(guards, key=lambda guard: guard.value, default=None)


def defend(attack: Attack, hits: int) -> Procedure[tuple[int, Profile]]:
    """The hits that get past the target's own efforts, and then past any force field."""
    hits, target = yield from (_leap_clear if sprays(attack) else react)(attack, hits)
    if hits and target.gear:
        hits -= yield from _force_field(target, hits)
    return hits, target


def _leap_clear(attack: Attack, hits: int) -> Procedure[tuple[int, Profile]]:
    """Against a spray. It does not use up the round's reaction."""
    target = attack.target
    if not _can_move(attack):
        return hits, target
    threat = Term("Spray", 0, "qualities")
    result, target = yield from resist(attack.rules, target, Characteristic.AG, threat, "spray")
    if result.success:
        yield Line(f"{target} gets clear.", Tone.GOOD, audience=target.witnesses)
    return 0 if result.success else hits, target


def best_field(target: Profile) -> Item | None:
    fields = (
        item for item in target.gear if item.kind is ItemKind.FORCE_FIELD and item.active and item.rating
    )
    return max(fields, key=lambda item: item.rating, default=None)


def _force_field(target: Profile, hits: int) -> Procedure[int]:
    """How many hits the best field cancels: a d100 for each, at most its rating."""
    field = best_field(target)
    if field is None:
        return 0
    prompt = f"{field.name}: {field.rating} or less cancels a hit"
    thrown = yield from roll(
        "field", target, prompt, Dice(hits, 100), automatic=target.reacts is Reacts.ALWAYS
    )
    cancelled = sum(face <= field.rating for face in thrown.faces)
    did, tone = (f"cancels {counted(cancelled, 'hit')}", Tone.GOOD) if cancelled else ("fails", Tone.BAD)
    yield first_allowed(
        Line(f"{target}, {field.name} ({field.rating}): {did}.", tone, thrown, audience=target.confidants),
        Line(f"The field around {target} {did}.", tone, audience=target.witnesses),
    )
    return cancelled


def likeliest(trials: dict[str, Trial]) -> str:
    return max(trials, key=lambda name: trials[name].sum.total)


def hits_avoided(numbers: Edition, result: Result, hits: int) -> int:
    """One for passing, and one for each further degree."""
    return min(hits, max(1, 1 + result.degrees - numbers.fewest_degrees)) if result.success else 0


def react(attack: Attack, hits: int) -> Procedure[tuple[int, Profile]]:
    """The hits that remain, and the target after reacting. Hits come off the end."""
    rules, target, trials = attack.rules, attack.target, reactions(attack)
    if not trials or target.reacts is Reacts.NEVER:
        return hits, target
    if target.reacts is Reacts.ALWAYS:
        skill = likeliest(trials)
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

    yield Spent(target.id, REACTION, attack.round)
    result, target = yield from take_test(
        rules,
        target.using(REACTION, attack.round),
        trials[skill],
        "reaction",
        fate_kind="reaction_",
        automatic=target.reacts is Reacts.ALWAYS,
        degree_matters=lambda passed: hits_avoided(rules.numbers, passed, hits) < hits,
    )
    if avoided := hits_avoided(rules.numbers, result, hits):
        how_many = counted(avoided, "hit") if avoided < hits else "the attack"
        yield Line(f"{target} avoids {how_many}.", Tone.GOOD, audience=target.witnesses)
    return hits - avoided, target
