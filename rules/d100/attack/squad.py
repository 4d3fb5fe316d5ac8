"""Several attacks resolved as one action."""

from collections.abc import Callable, Sequence

from rules.d100.attack.declaration import Attack
from rules.d100.attack.procedure import AttackOutcome, attack
from rules.d100.attack.to_hit import attack_trial
from rules.d100.character.bonuses import bonus
from rules.d100.character.comrades import fights_as_unit
from rules.d100.character.profile import Characteristic, Kind, Profile
from rules.d100.house_rules import Switch
from rules.d100.ruleset import Ruleset
from rules.questions import Procedure, together, under
from rules.record import Record, Refused
from rules.story import Line, Tone, counted, first_allowed


class Salvo(Record, frozen=True):
    """One attack, or a squad's."""

    attacks: tuple[Attack, ...]


def salvo(setup: Salvo) -> Procedure[list[Profile]]:
    """Everyone whom the attacks changed. Targets are asked side by side, and each is attacked in turn."""
    _check(setup.attacks)
    by_target: dict[str, list[Attack]] = {}
    for each in setup.attacks:
        by_target.setdefault(each.target.id, []).append(each)
    alone = len(setup.attacks) == 1
    branches = yield from together(("", _in_turn(attacks, alone=alone)) for attacks in by_target.values())
    changed = []
    for outcomes in branches:
        if not alone:
            yield _sum_up(outcomes)
        changed += [who for each in outcomes for who in (each.attacker, *each.helpers, *each.caught)]
        changed.append(outcomes[-1].target)
    return changed


def _in_turn(attacks: list[Attack], *, alone: bool) -> Procedure[list[AttackOutcome]]:
    target, outcomes = attacks[0].target, []
    for number, each in enumerate(attacks):
        if number and not target.targetable:
            yield Line(
                f"{each.attacker} holds fire: {target} is down.", Tone.NOTE, audience=each.attacker.witnesses
            )
            continue
        outcome = yield from under(f"by{each.attacker.id}", attack(each.on(target), alone=alone))
        target = outcome.target
        outcomes.append(outcome)
    return outcomes


def _sum_up(outcomes: Sequence[AttackOutcome]) -> Line:
    """What a squad did to one target. Only those who know the target's numbers read the wounds."""
    target, hits = outcomes[-1].target, [hit for each in outcomes for hit in each.hits]
    struck = f"In all, {target} takes {counted(len(hits), 'hit')} from {counted(len(outcomes), 'attack')}"
    told = Line(f"{struck}.", audience=target.witnesses)
    lost = sum(hit.wounds for hit in hits)
    wounds = f"{lost} Magnitude" if target.horde else counted(lost, "wound")
    return first_allowed(Line(f"{struck}, for {wounds}.", audience=target.confidants), told) if hits else told


def _check(attacks: Sequence[Attack]) -> None:
    if len(attacks) > 1 and any(each.caught for each in attacks):
        raise Refused("An attack that catches several is made on its own, not in a squad's salvo.")
    targets = {who.id for each in attacks for who in (each.target, *each.caught)}
    busy: set[str] = set()
    for who in (who for each in attacks for who in (each.attacker, *each.helpers)):
        if who.id in targets:
            raise Refused(f"{who} cannot both make this attack and be its target.")
        if who.id in busy:
            raise Refused(f"{who} can take part in only one of these attacks.")
        busy.add(who.id)
    for each in attacks:
        attack_trial(each)  # the last mook's jam is refused now, not after the others have rolled


def most_helpers(rules: Ruleset, who: Profile) -> int:
    if who.horde or fights_as_unit(rules, who):
        return 0
    if who.kind is Kind.TROOP and rules.uses(Switch.MOOK_ASSIST):
        return bonus(rules, who, Characteristic.FEL)
    return rules.numbers.pc_helpers if who.is_pc and rules.uses(Switch.PC_ASSIST) else 0


def may_help(rules: Ruleset, who: Profile, leader: Profile) -> bool:
    return who.kind is leader.kind and who.is_beside(leader) and not (who.horde or fights_as_unit(rules, who))


def form_teams(
    rules: Ruleset,
    squad: Sequence[Profile],
    *,
    helping: bool,
    placed: Callable[[Profile, Profile, int], bool] = lambda *_: True,
) -> list[list[Profile]]:
    """Split a squad into attackers, each followed by as many helpers as it can lead.

    `placed` says whether someone stands where they could help a leader, whose team has that number.
    """
    teams: list[list[Profile]] = []
    waiting = list(squad)
    while waiting:
        leader = waiting.pop(0)
        room = most_helpers(rules, leader) if helping else 0
        helpers = [
            who
            for who in waiting
            if room and may_help(rules, who, leader) and placed(leader, who, len(teams))
        ][:room]
        waiting = [who for who in waiting if not any(who is helper for helper in helpers)]
        teams.append([leader, *helpers])
    return teams
