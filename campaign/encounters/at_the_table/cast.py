"""Who can take part in a ready-made action, and what the players know of them."""

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.characters.roster import everyone, profiles, store
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND as FIREFIGHT
from campaign.play.gate import Gate
from campaign.play.models import Encounter
from rules.d100.profile import Exposure, Profile


def fight_of(character: Character) -> Encounter | None:
    fight = character.encounter
    return fight if fight and fight.running and not fight.removed else None


def firefight_of(character: Character) -> Fight | None:
    fight = fight_of(character)
    return Fight(fight) if fight and fight.kind == FIREFIGHT else None


def as_known(character: Character) -> Profile:
    """An NPC who is in no running fight is unknown to the players."""
    who = character.profile
    return who if who.is_pc or fight_of(character) else who.but(exposure=Exposure.HIDDEN)


def store_as_found(gate: Gate, changed: list[Profile]) -> None:
    """An NPC who is in no fight was hidden for the action only."""
    stored = profiles(gate.campaign, (who.id for who in changed))
    store(gate, (who.but(exposure=stored[who.id].exposure) for who in changed))


def in_play(campaign: Campaign) -> dict[str, Character]:
    """By id: PCs, then NPCs in a fight that has not ended, then NPCs in none."""
    found = [
        each
        for each in everyone(campaign).select_related("encounter").order_by("name", "pk")
        if each.is_pc or not each.encounter or not (each.encounter.removed or each.encounter.stage == "ended")
    ]
    found.sort(key=lambda each: (not each.is_pc, not each.is_pc and each.encounter is None))
    return {str(each.pk): each for each in found}


def company(actor: Character, cast: dict[str, Character]) -> dict[str, Profile]:
    """The other PCs, and the NPCs who are in the same fight as the actor, or like them in none."""
    place = fight_of(actor) if actor.is_pc else actor.encounter
    return {
        key: as_known(each)
        for key, each in cast.items()
        if each != actor and (each.is_pc or each.encounter == place)
    }
