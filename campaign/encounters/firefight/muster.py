"""Who is in a firefight: making one, adding and removing combatants, and its start and end."""

import re
from collections.abc import Sequence

from campaign.characters.models import Character
from campaign.characters.roster import party
from campaign.encounters.firefight import unmet
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND, Firefight, Group
from campaign.play.driver import withdraw_all
from campaign.play.gate import Gate
from campaign.play.models import Encounter
from rules.d100.creation import unhurt
from rules.d100.profile import Exposure, Kind, Profile
from rules.d100.upkeep import end_fight
from rules.record import Refused, to_data
from rules.story import GM_ONLY, Line, Tone

MOST_AT_ONCE = 50
MOST_COMBATANTS = 500
MOST_NAMED = 3  # in the log, of copies who join together
NAME_ROOM = 75  # of 80, leaving space for a number


def prepare(gate: Gate, name: str) -> Encounter:
    encounter = gate.add(Encounter(kind=KIND, name=name, state=to_data(Firefight())))
    gate.action.encounter = encounter
    return encounter


def add_npcs(
    gate: Gate,
    encounter: Encounter,
    original: Profile,
    count: int,
    *,
    grouped: bool = False,
    hidden: bool = False,
) -> list[Character]:
    return add_rows(gate, encounter, [original] * count, grouped=grouped, hidden=hidden)


def add_rows(
    gate: Gate, encounter: Encounter, arrivals: Sequence[Profile], *, grouped: bool, hidden: bool
) -> list[Character]:
    """Copies of one NPC, who may differ in their comrades."""
    fight, original, count = Fight(encounter), arrivals[0], len(arrivals)
    if len(fight.combatants) + count > MOST_COMBATANTS:
        raise Refused(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    exposure = Exposure.HIDDEN if hidden else Exposure.SEEN
    taken = [who.name for who in fight.combatants.values()]
    copies = _copies(gate, encounter, arrivals, exposure, taken)
    if grouped and count > 1:
        (name,) = numbered(
            f"{original.name[:NAME_ROOM]} squad", 1, [each.name for each in fight.state.groups.values()]
        )
        group = Group(name, tuple(str(copy.pk) for copy in copies))
        fight.remember(gate, groups=fight.state.groups | {f"g{copies[0].pk}": group})
    if encounter.running:
        unmet.arrive(gate, encounter, copies)
    names = f"{original.name} ×{count}" if count > MOST_NAMED else ", ".join(copy.name for copy in copies)
    gate.tell(Line(f"Joining the fight: {names}.", audience=GM_ONLY if hidden else None))
    return copies


def copies_of(
    gate: Gate,
    encounter: Encounter,
    original: Profile,
    count: int,
    exposure: Exposure = Exposure.SEEN,
    taken: Sequence[str] = (),
) -> list[Character]:
    """Numbered copies, which share nothing with the original or each other."""
    return _copies(gate, encounter, [original] * count, exposure, taken)


def _copies(
    gate: Gate, encounter: Encounter, originals: Sequence[Profile], exposure: Exposure, taken: Sequence[str]
) -> list[Character]:
    names = numbered(originals[0].name, len(originals), taken)
    copies = (
        unhurt(who).but(name=name, exposure=exposure, creature=who.creature or who.name)
        for who, name in zip(originals, names, strict=True)
    )
    return [gate.add(Character.of(who, encounter=encounter)) for who in copies]


def numbered(name: str, count: int, taken: Sequence[str]) -> list[str]:
    """Names that follow on from those taken. The first and only one needs no number."""
    numbers = numbers_taken(name, taken)
    if count == 1 and not numbers:
        return [name]
    return [f"{name[:NAME_ROOM]} {max(numbers, default=0) + number + 1}" for number in range(count)]


def numbers_taken(name: str, taken: Sequence[str]) -> list[int]:
    pattern = re.compile(rf"{re.escape(name)}|{re.escape(name[:NAME_ROOM])} (\d+)", re.IGNORECASE)
    return [int(found[1] or 1) for other in taken if (found := pattern.fullmatch(other))]


def join(gate: Gate, encounter: Encounter, pc: Character) -> None:
    if pc.encounter_id is not None:
        raise Refused(f"{pc} is already in a fight.")
    gate.change(pc, encounter_id=encounter.pk)
    gate.tell(Line(f"{pc} joins the fight."))


def leave(gate: Gate, encounter: Encounter, character: Character) -> None:
    who, fight = character.profile, Fight(encounter)
    if character.is_pc:
        _release(gate, character)
    else:
        gate.change(character, removed=True)
    fight.remember(
        gate, turn=fight.turn, initiative={k: v for k, v in fight.state.initiative.items() if k != who.id}
    )
    gate.tell(Line(f"{who} leaves the fight.", audience=who.witnesses))


def expose(gate: Gate, encounter: Encounter, character: Character, exposure: Exposure) -> None:
    before = character.profile
    character.store(gate, before.but(exposure=exposure))
    if before.id in Fight(encounter).state.unmet:
        unmet.arrive(gate, encounter, [character])
    if exposure is Exposure.REVEALED:
        gate.tell(Line(f"The GM reveals {character}, numbers and all.", Tone.NOTE))
    elif before.hidden and exposure is Exposure.SEEN:
        gate.tell(Line(f"{character} comes into view.", Tone.NOTE))
    else:
        gate.tell(Line(f"{character} is now {exposure}.", Tone.NOTE, audience=GM_ONLY))


def start(gate: Gate, encounter: Encounter) -> None:
    """Every PC who is free and able joins."""
    if encounter.stage != Encounter.Stage.PREPARED:
        raise Refused(f"{encounter} has already started.")
    gate.change(encounter, stage=Encounter.Stage.RUNNING.value)
    npcs = Character.objects.filter(encounter=encounter, removed=False).exclude(kind=Kind.PC)
    unmet.arrive(gate, encounter, list(npcs))
    for pc in party(gate.campaign).filter(encounter=None):
        if pc.profile.targetable:
            gate.change(pc, encounter_id=encounter.pk)
    gate.tell(Line(f"{encounter} begins.", Tone.NOTE))


def end(gate: Gate, encounter: Encounter) -> None:
    Fight.under_way(encounter)
    withdraw_all(encounter)
    gate.change(encounter, stage=Encounter.Stage.ENDED.value)
    gate.tell(Line(f"{encounter} is over.", Tone.NOTE))
    # The removed too, who may yet be brought back.
    for pc in Character.objects.filter(encounter=encounter, kind=Kind.PC).order_by("name", "pk"):
        _release(gate, pc)


def _release(gate: Gate, pc: Character) -> None:
    pc.store(gate, gate.play(end_fight(pc.profile)))
    gate.change(pc, encounter_id=None)
