"""Starting a chase, out of a fight or on its own."""

from collections.abc import Iterator

from campaign.campaigns.models import Campaign
from campaign.characters.roster import adversaries, party, read
from campaign.encounters.chase.forms import Candidate, Pick
from campaign.encounters.chase.state import KIND, Chase, Entrant, remember
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.muster import copies_of
from campaign.play.gate import Gate
from campaign.play.models import Encounter
from rules.d100.chase.field import Course, Pursuit, Runner, fastest
from rules.story import Line


def candidates(campaign: Campaign, fight: Encounter | None) -> list[Candidate]:
    """Nobody hidden: a chase is run in the open."""
    if fight is None:
        pcs = (who for who in read(party(campaign).filter(encounter=None)).values() if who.can_act)
        return [
            *(Candidate(who.id, who.name, [who]) for who in pcs),
            *(
                Candidate(who.id, who.name, [who], to_copy=True)
                for who in read(adversaries(campaign)).values()
            ),
        ]
    slots = Fight(fight).slots
    able = {
        key: [who for who in slot.members if who.can_act and not who.hidden] for key, slot in slots.items()
    }
    return [
        Candidate(key, slots[key].name if len(members) > 1 else members[0].name, members)
        for key, members in able.items()
        if members
    ]


def begin(
    gate: Gate, name: str, course: Course, picks: list[Pick], *, as_one: bool, fight: Encounter | None = None
) -> Encounter:
    gate.action.encounter = encounter = gate.add(
        Encounter(kind=KIND, name=name, stage=Encounter.Stage.RUNNING.value)
    )
    entrants = [each for pick in picks for each in _entrants(gate, encounter, course, pick, as_one=as_one)]
    quarries = [each for each in entrants if each.fleeing]
    only = quarries[0].id if len(quarries) == 1 else ""
    pursuers = [each for each in entrants if not each.fleeing]
    pursuits = tuple(Pursuit(each.id, only) for each in pursuers)
    remember(
        gate,
        encounter,
        Chase(course, {each.id: each for each in entrants}, pursuits, fight=fight.pk if fight else None),
    )
    fleeing, pursuing = (", ".join(each.label for each in side) for side in (quarries, pursuers))
    gate.tell(Line(f"Fleeing: {fleeing}. In pursuit: {pursuing}."))
    return encounter


def _entrants(
    gate: Gate, encounter: Encounter, course: Course, pick: Pick, *, as_one: bool
) -> Iterator[Entrant]:
    members, label = pick.candidate.members, pick.candidate.label
    if pick.candidate.to_copy:
        members = [copy.profile for copy in copies_of(gate, encounter, members[0], pick.copies)]
        label = f"{label} squad"[:80] if pick.copies > 1 else members[0].name
    if as_one:
        best = fastest(
            gate.campaign.ruleset, course, (Runner(who, pick.fleeing, pick.gait) for who in members)
        )
        yield Entrant(best.id, label, pick.fleeing, pick.gait, tuple(who.id for who in members))
    else:
        yield from (Entrant(who.id, who.name, pick.fleeing, pick.gait, (who.id,)) for who in members)
