"""Noticing what the exact odds of an attack do not know, so that it is sampled and never silently wrong."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NoReturn, TypeVar, cast

from rules.d100.actions.upkeep import against_panic
from rules.d100.attack.declaration import Attack, Shot, blows_of
from rules.d100.checks.trial import Result
from rules.d100.effects.hooks import Hook
from rules.d100.effects.house import file_of
from rules.d100.effects.in_play import hooks_of
from rules.d100.house_rules import HOUSE_RULES, OUR_OWN, Switch

T = TypeVar("T")

_FOLLOWED = {"to_hit", "jams_from", "rounds_a_shot", "hits", "pool", "damage", "pen", "armour", "soaker"}
_DEFENCES = {"catches_several", "is_primitive", "can_be_parried"}
_LEAVE_THE_TARGET_ALONE = {"backfire", "spent", "strained"}
_UNKNOWN_STEPS = {
    name: usual
    for name, usual in vars(Hook).items()
    if not name.startswith("_") and name not in _FOLLOWED | _DEFENCES | _LEAVE_THE_TARGET_ALONE
}


class NotKnown(Exception):
    """Its message is what has to be sampled, in a GM's words."""


@cache
def unknown_house_rule(switches: frozenset[Switch]) -> str:
    """One of our own that is not a hook might change anything. A hook is judged by the steps it overrides."""
    unknown = (each for each in sorted(switches) if each.rule.source == OUR_OWN and not file_of(each))
    return next(map(_named, unknown), "")


def check_known(attack: Attack, *, begun: bool = False) -> None:
    if unknown := unknown_house_rule(attack.rules.house_rules):
        raise NotKnown(unknown)
    for hook in hooks_of(attack):
        for step, usual in _UNKNOWN_STEPS.items():
            if getattr(type(hook), step) is not usual:
                raise NotKnown(_name_of(hook))
        if attack.caught and hook.catches_several:
            raise NotKnown("an attack that catches several")
    if not begun and against_panic(attack.rules, attack.attacker, attack.round):
        raise NotKnown("an attacker who is on fire")
    if len(blows_of(attack)) > 1:
        raise NotKnown("several attack tests in one action")


def _name_of(hook: Hook) -> str:
    name, switch = type(hook).__name__, type(hook).__module__.rpartition(".")[2]
    return _named(Switch(switch)) if switch in HOUSE_RULES else name


def _named(switch: Switch) -> str:
    return f"the house rule “{switch.rule.name}”"


class _Watched:
    """Stands in for a pass. It notes whether its degrees are read, and will not say what was rolled."""

    success, jammed, degrees_read = True, False, False
    result: Result

    @property
    def degrees(self) -> int:
        self.degrees_read = True
        return self.result.degrees

    def _unknown(self) -> NoReturn:
        raise NotKnown("a rule that reads the number rolled to hit")

    roll = target_number = but = property(_unknown)


def by_degrees(attack: Attack, passes: Sequence[Result], step: Callable[[Shot], T]) -> list[T]:
    """A step of the attack, for each way to pass. One that never reads the degrees is worked only once."""
    watched, found = _Watched(), []
    shot = Shot(attack, cast(Result, watched))
    for result in passes:
        watched.result = result
        found.append(step(shot))
        if not watched.degrees_read:
            return found * len(passes)
    return found
