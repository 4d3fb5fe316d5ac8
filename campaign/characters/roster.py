"""Finding a campaign's characters, and writing back what the rules made of them."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import QuerySet
from django.http import Http404

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character, columns
from campaign.play.gate import Gate
from campaign.play.rows import by_id
from campaign.play.viewer import Viewer
from rules.d100.profile import Kind, Profile
from rules.record import Refused

_IN_A_FIGHT = (
    f"SELECT id, name, kind, CAST(sheet AS TEXT) FROM {Character._meta.db_table} "
    "WHERE encounter_id = %s AND NOT removed ORDER BY id"
)


def everyone(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign_id=campaign.pk, removed=False)


def party(campaign: Campaign) -> QuerySet[Character]:
    return everyone(campaign).filter(kind=Kind.PC).order_by("name")


def adversaries(campaign: Campaign) -> QuerySet[Character]:
    """The NPCs that copies are made from."""
    return everyone(campaign).exclude(kind=Kind.PC).filter(encounter=None).order_by("name")


def known(viewer: Viewer, character_id: int) -> Character:
    """To a player, no NPC has a page."""
    for character in present(viewer.campaign.pk, [character_id]):
        if viewer.is_gm or character.is_pc:
            return character
    raise Http404


def played(viewer: Viewer, character_id: int) -> Character:
    character = known(viewer, character_id)
    if not viewer.acts_for(str(character.pk)):
        raise PermissionDenied(f"{character} is not your character.")
    return character


def read(characters: Iterable[Character]) -> dict[str, Profile]:
    """Their profiles, by id."""
    return {str(each.pk): each.profile for each in characters}


def everyone_in(encounter_id: int) -> dict[str, Profile]:
    """As `read`, for a whole fight. Few sheets differ from one poll to the next, so each is parsed once."""
    with connection.cursor() as cursor:
        cursor.execute(_IN_A_FIGHT, [encounter_id])
        return {str(row[0]): _parsed(*row) for row in cursor.fetchall()}


@lru_cache(maxsize=1024)
def _parsed(pk: int, name: str, kind: str, sheet: str) -> Profile:
    return Character(pk=pk, name=name, kind=kind, sheet=msgspec.json.decode(sheet)).profile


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
