"""Preparing a fight again, with its NPCs as they were before any harm."""

from collections.abc import Iterable

import msgspec
from django.db.models import Q

from campaign.characters.models import Character
from campaign.characters.roster import in_encounter
from campaign.encounters.firefight import muster
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import Group
from campaign.encounters.models import Encounter
from campaign.play.changes import Change, with_value
from campaign.play.gate import Gate
from campaign.play.models import Action, Touch
from rules.d100.character.comrades import unpooled
from rules.d100.character.creation import unhurt
from rules.d100.character.profile import Deployment, Kind, Profile
from rules.story import GM_ONLY, Line


def prepare_again(gate: Gate, source: Encounter, name: str) -> Encounter:
    encounter = muster.prepare(gate, name)
    copies = {
        str(npc.pk): Character.copy_into(gate, encounter, _unhurt(npc.profile), gm_notes=npc.gm_notes)
        for npc in _as_they_arrived(source)
    }
    groups = {}
    for group in Fight(source).state.groups.values():
        if members := tuple(str(copies[key].pk) for key in group.members if key in copies):
            groups[f"g{members[0]}"] = Group(group.name, members)
    Fight(encounter).remember(gate, groups=groups)
    gate.tell(Line(f"{encounter} is prepared, with the NPCs of {source}.", audience=GM_ONLY))
    return encounter


def _as_they_arrived(source: Encounter) -> list[Character]:
    """Wound back through the log, as undo would, so that no rule's harm needs code here. Never saved."""
    npcs = in_encounter(source).exclude(kind=Kind.PC).order_by("pk").in_bulk()
    rows = {
        (row._meta.label_lower, row.pk): row for npc in npcs.values() for row in (npc, npc.combatant) if row
    }
    for change, stands in _changes_since_the_start(source, npcs):
        if not (row := rows.get((change.model, change.pk))):
            continue
        field, *within = change.path
        if field in {"name", "kind", "sheet", "side", "state"}:
            setattr(row, field, with_value(getattr(row, field), tuple(within), change.before))
        elif field == "removed" and change.after and stands:
            row.removed = False
    present = [npc for npc in npcs.values() if not npc.removed]
    # Comrades who outlived their leader took rows of their own, and are now back in their unit.
    reunited = {comrade.name for npc in present for comrade in unpooled(npc.profile).values()}
    return [npc for npc in present if npc.name not in reunited]


def _changes_since_the_start(source: Encounter, npcs: Iterable[int]) -> list[tuple[Change, bool]]:
    """Newest first, each with whether it stands. What was undone still says what came before it."""
    if source.stage == Encounter.Stage.PREPARED:
        return []
    found = []
    touching = Touch.of(Character, *npcs).values("action")
    logged = Action.objects.filter(
        Q(encounter=source) | Q(pk__in=touching), status__in=[Action.Status.DONE, Action.Status.UNDONE]
    ).order_by("-number", "-pk")
    for recorded, status in logged.values_list("changes", "status"):
        changes, stands = msgspec.convert(recorded, list[Change]), status == Action.Status.DONE
        if stands and any(_starts(change, source) for change in changes):
            break
        found += [(change, stands) for change in reversed(changes)]
    return found


def _starts(change: Change, source: Encounter) -> bool:
    return (change.pk, change.path, change.before) == (source.pk, ("stage",), Encounter.Stage.PREPARED)


def _unhurt(who: Profile) -> Profile:
    """For harm that came before the start: a chase hands its runners over as they are."""
    return unhurt(who).but(**{name: getattr(who, name) for name in Deployment.__struct_fields__})
