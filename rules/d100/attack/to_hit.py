"""The attack test: whether it may be made, its sum, and the hits that it scores."""

from collections.abc import Iterator

from rules.d100.attack.declaration import Aim, Attack, Band, Circumstance, Mode, Shot, modes_of
from rules.d100.attack.in_play import hooks_of
from rules.d100.conditions import Condition
from rules.d100.house_rules import HOUSE_RULES, Switch
from rules.d100.profile import AVERAGE_SIZE, SIZES, Kind, Profile
from rules.d100.testing import NEVER_JAMS, Trial, prepare
from rules.record import Refused
from rules.story import Term

ASSIST_RULES = {Kind.TROOP: Switch.MOOK_ASSIST, Kind.PC: Switch.PC_ASSIST}


def attack_trial(attack: Attack) -> Trial:
    """The sum to hit. An attack that the rules forbid is refused here."""
    _check(attack)
    numbers, hooks = attack.rules.numbers, hooks_of(attack)
    terms = [*_manner(attack), *_circumstances(attack)]
    terms += [term for hook in hooks for term in hook.to_hit(attack)]
    jams_from = NEVER_JAMS
    if attack.weapon.is_gun:
        jams_from = numbers.burst_jams if attack.mode in {Mode.SEMI, Mode.FULL} else numbers.shot_jams
        for hook in hooks:
            jams_from = hook.jams_from(attack, jams_from)
    terms += attack.adjustments(attack.rules)
    return prepare(attack.rules, attack.attacker, attack.characteristic, terms, jams_from=jams_from)


def rounds_fired(attack: Attack) -> int:
    """A burst spends its whole rate of fire, or what is left."""
    weapon = attack.weapon
    rate = {Mode.SEMI: weapon.rate.semi, Mode.FULL: weapon.rate.full}.get(attack.mode, 1)
    return rate if weapon.ammo is None else min(rate, weapon.ammo)


def hits_scored(shot: Shot) -> int:
    if not shot.result.success:
        return 0
    further = {Mode.SEMI: shot.further_degrees // 2, Mode.FULL: shot.further_degrees}.get(shot.attack.mode, 0)
    hits = min(1 + further, rounds_fired(shot.attack))
    for hook in hooks_of(shot.attack):
        hits = hook.hits(shot, hits)
    return hits


def why_cannot_act(who: Profile) -> str:
    if who.can_act:
        return ""
    state = next(each for each in reversed(Condition) if each in who.conditions and _stops(who, each))
    return f"{who} is {state.label}, and cannot act."


def _stops(who: Profile, condition: Condition) -> bool:
    return not who.but(conditions={condition: 0}).can_act


def _check(attack: Attack) -> None:
    attacker, weapon, target = attack.attacker, attack.weapon, attack.target
    for who in (attacker, *attack.helpers):
        if reason := why_cannot_act(who):
            raise Refused(reason)
    if not target.targetable:
        raise Refused(f"{target} is out of the fight, and cannot be targeted.")
    if weapon.jammed:
        raise Refused(f"The {weapon.name} is jammed: clear it first.")
    if weapon.ammo == 0:
        raise Refused(f"The {weapon.name} is empty: reload it first.")
    if attack.mode not in modes_of(weapon):
        offered = ", ".join(mode.label for mode in modes_of(weapon))
        raise Refused(f"The {weapon.name} has no {attack.mode.label}. It allows: {offered}.")
    if attack.helpers:
        switch = ASSIST_RULES.get(attacker.kind)
        if switch is None:
            raise Refused(f"Only Troops and PCs can be helped, and {attacker} is neither.")
        if not attack.rules.uses(switch):
            raise Refused(f"{attacker} cannot be helped: the house rule “{HOUSE_RULES[switch].name}” is off.")


def _manner(attack: Attack) -> Iterator[Term]:
    numbers, band = attack.rules.numbers, attack.range_band
    yield Term(attack.mode.label, getattr(numbers, attack.mode), "attacks")
    if attack.aim is not Aim.NONE:
        yield Term("aim", getattr(numbers, f"{attack.aim}_aim"), "circumstances")
    if band is not Band.NORMAL:
        yield Term(band.label, getattr(numbers, band), "circumstances")


def _circumstances(attack: Attack) -> Iterator[Term]:
    numbers, target, melee = attack.rules.numbers, attack.target, attack.weapon.melee
    found = [(f"{SIZES[target.size - 1]} target", (target.size - AVERAGE_SIZE) * numbers.per_size)]
    for circumstance in Circumstance:
        if circumstance in attack.circumstances and (circumstance is Circumstance.UNAWARE or not melee):
            found.append((circumstance.label, getattr(numbers, circumstance)))
    if Condition.STUNNED in target.conditions:
        found.append(("target stunned", numbers.stunned))
    if Condition.PRONE in target.conditions:
        found.append(("target prone", numbers.prone_in_melee if melee else numbers.prone_at_range))
    if Condition.PINNED in attack.attacker.conditions and not melee:
        found.append(("Pinned", numbers.pinned))
    if melee:
        found += _outnumbering(attack)
    return (Term(label, value, "circumstances") for label, value in found)


def _outnumbering(attack: Attack) -> Iterator[tuple[str, int]]:
    """Helping mooks take the place of Ganging Up. Double Team adds to either."""
    numbers = attack.rules.numbers
    mooks_help = bool(attack.helpers) and attack.attacker.kind is Kind.TROOP
    if attack.ganging_up > 1 and not mooks_help:
        yield "Ganging Up", numbers.two_to_one if attack.ganging_up == 2 else numbers.three_to_one
    if (attack.ganging_up > 1 or mooks_help) and attack.attacker.has_talent("Double Team"):
        yield "Double Team", numbers.double_team
