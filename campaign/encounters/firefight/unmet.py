"""NPCs whom the players have never seen. They keep the last numbers, or "Thug 3" would betray two more."""

from collections.abc import Sequence

from campaign.characters.models import Character
from campaign.characters.roster import in_encounter
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.models import Encounter
from campaign.play.gate import Gate
from rules.story import GM_ONLY, Line


def arrive(gate: Gate, encounter: Encounter, npcs: Sequence[Character]) -> None:
    """These are new to the fight, or have just come into view."""
    fight = Fight(encounter)
    seen = [npc for npc in npcs if not npc.profile.hidden]
    unmet = {*fight.state.unmet, *(str(npc.pk) for npc in npcs)} - {str(npc.pk) for npc in seen}
    if unmet != set(fight.state.unmet):
        fight.remember(gate, unmet=tuple(sorted(unmet)))
    if seen and unmet:
        waiting = list(in_encounter(encounter).filter(removed=False, pk__in=unmet))
        for creature in sorted({npc.profile.creature for npc in seen}):
            _renumber(gate, [*_copies(creature, seen), *_copies(creature, waiting)])


def _number(npc: Character) -> int | None:
    """None for one whom the GM has given a name."""
    creature = npc.profile.creature
    if npc.name == creature:
        return 1
    stem, _, number = npc.name.rpartition(" ")
    return int(number) if stem == creature and number.isdecimal() else None


def _copies(creature: str, npcs: Sequence[Character]) -> list[Character]:
    alike = (npc for npc in npcs if npc.profile.creature == creature and _number(npc))
    return sorted(alike, key=lambda npc: _number(npc) or 0)


def _renumber(gate: Gate, in_order: list[Character]) -> None:
    names = [npc.name for npc in sorted(in_order, key=lambda npc: _number(npc) or 0)]
    moved = [(npc, name) for npc, name in zip(in_order, names, strict=True) if npc.name != name]
    if moved:
        changes = ", ".join(f"{npc} is now {name}" for npc, name in moved)
        gate.tell(Line(f"So that no number gives away the hidden: {changes}.", audience=GM_ONLY))
    for npc, name in moved:
        gate.change(npc, name=name)
