"""An NPC whose stat line is pasted straight into a fight."""

from campaign.characters.imported import arriving, as_kind
from campaign.imports.readers.parsed import Ambiguous, Cargo, Find
from campaign.imports.readers.recognise import read
from rules.d100.character.body import Location, armour_at
from rules.d100.character.profile import Characteristic, Kind, Profile
from rules.d100.ruleset import Ruleset
from rules.record import Refused

ELSEWHERE = "Use Import, in the bestiary."


def read_npc(rules: Ruleset, text: str) -> tuple[Profile, Find]:
    try:
        haul = read(text.encode(errors="replace"))
    except Ambiguous as doubt:
        raise Refused(f"{doubt} {ELSEWHERE}") from None
    if haul.kind is not Cargo.CHARACTERS or len(haul.finds) > 1:
        raise Refused(f"Only one NPC’s stat line can be pasted here. {ELSEWHERE}")
    find = arriving(rules, haul.finds[0])
    who = find.character
    assert who is not None
    npc = as_kind(who, Kind.TROOP) if who.is_pc else who
    return npc, find.but(warnings=(*haul.warnings, *find.warnings))


def facts_of(who: Profile) -> list[str]:
    return [
        *(f"{each.short}\N{NO-BREAK SPACE}{who.score(each)}" for each in Characteristic),
        f"{who.wounds} Wounds",
        f"armour {armour_at(who, Location.BODY)}",
        *([f"{each.name} {each.damage}" for each in who.weapons] or ["unarmed"]),
    ]
