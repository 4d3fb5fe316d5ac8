"""Finding a campaign's characters, and writing back what the rules made of them."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character, columns
from campaign.play.gate import Gate
from campaign.play.rows import by_id
from campaign.play.viewer import Viewer
from rules.d100.profile import Kind, Profile
from rules.record import Refused


def everyone(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign_id=campaign.pk, removed=False)


def party(campaign: Campaign) -> QuerySet[Character]:
    return everyone(campaign).filter(kind=Kind.PC).order_by("name")


def adversaries(campaign: Campaign) -> QuerySet[Character]:
    """The NPCs that copies are made from."""
    return everyone(campaign).exclude(kind=Kind.PC).filter(encounter=None).order_by("name")


def known(viewer: Viewer, character_id: int) -> Character:
    """To a player, no NPC has a page."""
    found = everyone(viewer.campaign) if viewer.is_gm else party(viewer.campaign)
    return get_object_or_404(found, pk=character_id)


def played(viewer: Viewer, character_id: int) -> Character:
    character = known(viewer, character_id)
    if not viewer.acts_for(str(character.pk)):
        raise PermissionDenied(f"{character} is not your character.")
    return character


def read(characters: Iterable[Character]) -> dict[str, Profile]:
    """Their profiles, by id."""
    return {str(each.pk): each.profile for each in characters}


def present(campaign_id: int, ids: Iterable[int | str]) -> list[Character]:
    return [character for character in by_id(Character, campaign_id, ids) if not character.removed]


def profiles(campaign: Campaign, ids: Iterable[str]) -> dict[str, Profile]:
    wanted = set(ids)
    found = read(present(campaign.pk, wanted))
    if len(found) < len(wanted):
        raise Refused("Someone in this action has been removed. Cancel it, and start again.")
    return found


def store(gate: Gate, changed: Iterable[Profile]) -> None:
    after = {int(profile.id): profile for profile in changed}
    gate.change_all({each: columns(after[each.pk]) for each in present(gate.campaign.pk, after)})
