"""A firefight as one viewer may see it."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from campaign.characters.projection import Glance, glance
from campaign.characters.roster import everyone_in
from campaign.encounters.firefight.attack_wizard import declared
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import AttackPlan
from campaign.encounters.firefight.turn_wizards import turn_name
from campaign.play.models import Encounter
from campaign.play.planning import Preview
from campaign.play.viewer import Viewer
from rules.d100.attack.in_play import needs_test
from rules.d100.attack.to_hit import attack_trial
from rules.d100.profile import Exposure, Profile
from rules.d100.ruleset import Ruleset
from rules.record import Record, Refused


class Row(Record, frozen=True):
    who: Glance
    hidden: bool
    revealed: bool
    attacks: bool
    grouped: bool
    initiative: int | None  # these two are a group's to show, if they are in one
    acting: bool


class Rank(Record, frozen=True):
    key: str
    group: str
    initiative: int | None
    acting: bool
    rows: list[Row]


class Tracker(Record, frozen=True):
    name: str
    url: str
    stage: str
    status: str
    round: int
    turn: str  # empty unless it is the viewer's to end
    acting: str
    my_turn: bool
    unrolled: bool
    anyone_hidden: bool
    ranks: list[Rank]


class _Made(NamedTuple):
    """A tracker, and what it was made from."""

    rules: Ruleset
    setting: object
    combatants: dict[str, Profile]
    tracker: Tracker

    def glances_still_true(self, now: dict[str, Profile]) -> dict[str, Glance]:
        glances = (row.who for rank in self.tracker.ranks for row in rank.rows)
        return {each.id: each for each in glances if now.get(each.id) is self.combatants[each.id]}


def whole_fight(encounter: Encounter) -> Fight:
    """For a page that lists everyone."""
    fight = Fight(encounter)
    fight.combatants = everyone_in(encounter.pk)
    return fight


def tracker_of(viewer: Viewer, fight: Fight) -> Tracker:
    """Most changes are steps of a wizard, which leave the fight as it was, so the last one made is kept."""
    encounter = fight.encounter
    rules, setting = viewer.campaign.ruleset, (encounter.name, encounter.stage, fight.state)
    slot = _last_made(encounter.campaign_id, encounter.pk, viewer.is_gm, viewer.seats)
    unchanged: dict[str, Glance] = {}
    if slot and (last := slot[0]).rules == rules:
        if (last.setting, last.combatants) == (setting, fight.combatants):
            return last.tracker
        unchanged = last.glances_still_true(fight.combatants)
    tracker = _make(viewer, fight, unchanged)
    slot[:] = [_Made(rules, setting, fight.combatants, tracker)]
    return tracker


@lru_cache(maxsize=256)
def _last_made(*whose: Hashable) -> list[_Made]:
    return []


def _make(viewer: Viewer, fight: Fight, unchanged: dict[str, Glance]) -> Tracker:
    encounter, running = fight.encounter, fight.encounter.running
    turn = fight.turn if viewer.is_gm else fight.turn.as_players_see_it(fight.order)
    acting = turn.acting if running else None
    ranks = []
    for key, slot in fight.slots.items():
        if seen := [who for who in slot.members if viewer.is_in(who.witnesses)]:
            initiative = slot.initiative if viewer.is_in(seen[0].onlookers) else None
            rows = [
                Row(
                    unchanged.get(who.id) or glance(viewer, who),
                    who.hidden,
                    revealed=not who.is_pc and who.exposure is Exposure.REVEALED,
                    attacks=running and viewer.acts_for(who.seat) and who.can_act,
                    grouped=bool(slot.group),
                    initiative=None if slot.group else initiative,
                    acting=key == acting and not slot.group,
                )
                for who in seen
            ]
            ranks.append(Rank(key, slot.group, initiative, key == acting, rows))
    # The marker can rest on a PC while someone hidden acts. That PC has already ended their turn.
    my_turn = acting in viewer.seats and acting == fight.turn.acting
    return Tracker(
        encounter.name,
        encounter.get_absolute_url(),
        encounter.stage,
        f"Round {turn.round} · {fight.slots[acting].name} to act"
        if acting
        else _WITHOUT_A_TURN[encounter.stage],
        turn.round,
        turn_name(turn) if acting and (viewer.is_gm or my_turn) else "",
        acting or "",
        my_turn,
        viewer.is_gm and running and any(slot.initiative is None for slot in fight.slots.values()),
        any(row.hidden for rank in ranks for row in rank.rows),
        ranks,
    )


_WITHOUT_A_TURN = {
    "prepared": "Prepared. The players cannot see it yet.",
    "running": "Waiting for initiative",
    "ended": "This fight is over.",
}


def repeated_plan(viewer: Viewer, fight: Fight, by: str) -> AttackPlan:
    """The last attack again, at today's cover and range, without what was only for that roll."""
    last = fight.state.last_attack.get(by)
    if last is None or not all(viewer.is_in(fight.combatant(each.target).witnesses) for each in last.strikes):
        raise Refused("There is no attack to repeat.")
    strikes = []
    for strike in last.strikes:
        apart, target = fight.range_between(strike.attacker, strike.target), fight.combatant(strike.target)
        caught = (fight.bodies[key] for key in strike.caught if key in fight.bodies)
        strikes.append(
            strike.but(
                fate_bonus=False,
                overrides={},
                ammunition=None,
                caught=tuple(who.id for who in caught if who.targetable and viewer.is_in(who.witnesses)),
                cover=target.cover,
                uncovered=target.uncovered,
                band=apart.band,
                distance=apart.distance,
            )
        )
    return last.but(strikes=tuple(strikes))


def repeat_of(viewer: Viewer, fight: Fight, by: str) -> Preview | None:
    try:
        attack = declared(viewer.campaign.ruleset, fight, repeated_plan(viewer, fight, by).strikes[0])
        others = f" and {len(attack.caught)} more" if attack.caught else ""
        label = f"{attack.weapon.name} at {attack.target}{others}"
        return Preview(label, attack_trial(attack).sum) if needs_test(attack) else None
    except Refused:
        return None
