"""Finding a campaign's characters, and writing back what the rules made of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404

from campaign.campaigns.access import LARGEST_ID
from campaign.campaigns.models import Campaign
from campaign.characters.models import Character, store_all
from campaign.encounters.models import Encounter
from campaign.play.gate import Gate
from campaign.play.viewer import Viewer
from rules.d100.character.profile import LONGEST_NAME, Kind, Profile
from rules.record import Refused
from rules.story import GM_ONLY, Line, Tone

Named = TypeVar("Named", bound=Model)
BESTIARY = Q(combatant=None) & ~Q(kind=Kind.PC)
SHORTLIST = 20


def everyone(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign_id=campaign.pk, removed=False)


def party(campaign: Campaign) -> QuerySet[Character]:
    return everyone(campaign).filter(kind=Kind.PC).order_by("name", "pk")


def adversaries(campaign: Campaign) -> QuerySet[Character]:
    """The NPCs that copies are made from."""
    return everyone(campaign).filter(BESTIARY).order_by("name", "pk")


def matching(rows: QuerySet[Named], search: str) -> QuerySet[Named]:
    """Those whose names have every word of a search."""
    words = search[:LONGEST_NAME].split()
    return rows.filter(*(Q(name__icontains=word) for word in words))


@dataclass(frozen=True)
class Shortlist:
    shown: list[Character]
    more: int  # matches that there was no room for


def shortlist(
    characters: QuerySet[Character], search: str, picked: Iterable[str] = (), most: int = SHORTLIST
) -> Shortlist:
    """What a picker offers: the PCs, whoever is picked already, and the first NPCs to match a search."""
    matches = matching(characters.exclude(kind=Kind.PC), search)
    first = list(matches.values_list("pk", flat=True)[:most])
    ids = {int(key) for key in picked if key.isdecimal() and len(key) < 19}
    shown = characters.filter(Q(kind=Kind.PC) | Q(pk__in=[*ids, *first]))
    more = matches.exclude(pk__in=[*ids, *first]).count() if len(first) == most else 0
    return Shortlist(list(shown.prefetch_related("combatant__encounter")), more)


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


def in_encounter(encounter: Encounter) -> QuerySet[Character]:
    """Including the removed."""
    return Character.objects.filter(combatant__encounter=encounter)


def everyone_in(encounter: Encounter) -> dict[str, Profile]:
    """As `read`, for a whole fight."""
    return read(in_encounter(encounter).filter(removed=False).defer("gm_notes"))


def present(campaign_id: int, ids: Iterable[int | str]) -> list[Character]:
    wanted = [pk for pk in map(int, ids) if 0 < pk <= LARGEST_ID]
    return list(
        Character.objects.filter(campaign_id=campaign_id, pk__in=wanted, removed=False).order_by("pk")
    )


def profiles(campaign: Campaign, ids: Iterable[str]) -> dict[str, Profile]:
    wanted = set(ids)
    found = read(present(campaign.pk, wanted))
    if len(found) < len(wanted):
        raise Refused("Someone in this action has been removed. Cancel it, and start again.")
    return found


def store(gate: Gate, changed: Iterable[Profile]) -> None:
    """What play made of them. A bestiary entry only stands in for one of its kind, so it keeps nothing."""
    after = {int(profile.id): profile for profile in changed}
    rows = present(gate.campaign.pk, after)
    store_all(gate, {each: after[each.pk] for each in rows if not each.in_bestiary})
    for each in rows:
        if each.in_bestiary and each.profile != after[each.pk]:
            text = (
                f"The bestiary’s {each} is unchanged. Only a copy, in a fight or a chase, keeps what happens."
            )
            gate.tell(Line(text, Tone.NOTE, audience=GM_ONLY))
