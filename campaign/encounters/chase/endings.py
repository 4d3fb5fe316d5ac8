"""Following a chase's endings through: who is gone, and who ends up in a fight."""

from collections.abc import Iterable

from campaign.characters.roster import everyone
from campaign.encounters.chase.state import Chase, Entrant, remember
from campaign.encounters.firefight import muster
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import Group, Range, pair
from campaign.play.gate import Gate
from campaign.play.models import Encounter
from rules.d100.attack.declaration import Band
from rules.d100.chase.field import Ending, Pursuit
from rules.story import Line, Tone

_AWAY = {Ending.ESCAPED, Ending.ABANDONED}


def fight_of(chase: Chase) -> Encounter | None:
    fight = Encounter.objects.filter(pk=chase.fight).first() if chase.fight else None
    return fight if fight and fight.running else None


def settle(gate: Gate, encounter: Encounter, before: Chase, after: Chase) -> None:
    """Store the chase. A quarry who has got away also leaves the fight that it ran from."""
    for quarry in after.entrants.values():
        endings = {pursuit.ending for pursuit in after.pursuits if pursuit.quarry == quarry.id}
        stopped = quarry.fleeing and before.is_running(quarry) and not after.is_running(quarry)
        if stopped and endings <= _AWAY and (fight := fight_of(after)):
            for character in everyone(gate.campaign).filter(pk__in=quarry.members, encounter=fight):
                muster.leave(gate, fight, character)
    remember(gate, encounter, after)


def come_to_blows(gate: Gate, encounter: Encounter, chase: Chase, pursuits: Iterable[Pursuit]) -> Chase:
    """Open combat with the same people, at short range: in the fight that they ran from, or a new one."""
    fight = fight_of(chase)
    if fight is None:
        fight = muster.prepare(gate, f"{encounter.name}: the fight"[:80])
        gate.change(fight, stage=Encounter.Stage.RUNNING.value)
        gate.action.encounter = encounter
    pursuits = [pursuit for pursuit in pursuits if pursuit.quarry]
    for key in {key for pursuit in pursuits for key in (pursuit.pursuer, pursuit.quarry)}:
        _bring(gate, fight, chase.entrants[key])
    now = Fight(fight)
    apart = {
        pair(now.slot_key(each.pursuer), now.slot_key(each.quarry)): Range(Band.SHORT) for each in pursuits
    }
    now.remember(gate, ranges=now.state.ranges | apart)
    gate.tell(Line(f"The fight is on: {fight.name}.", Tone.GRAVE))
    return chase.but(fight=fight.pk)


def _bring(gate: Gate, fight: Encounter, entrant: Entrant) -> None:
    newcomers = list(everyone(gate.campaign).filter(pk__in=entrant.members).exclude(encounter=fight))
    for character in newcomers:
        gate.change(character, encounter_id=fight.pk)
    if newcomers and len(entrant.members) > 1:
        now = Fight(fight)
        now.remember(
            gate, groups=now.state.groups | {f"g{entrant.members[0]}": Group(entrant.label, entrant.members)}
        )
