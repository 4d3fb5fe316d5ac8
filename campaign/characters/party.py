"""The party as public cards, and who plays whom."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from campaign.characters.models import Character
from campaign.characters.projection import Glance, glance
from campaign.characters.roster import known, party
from campaign.play.gate import locked
from campaign.play.seating import seat_at
from campaign.play.viewer import Viewer
from rules.record import Refused


@dataclass(frozen=True)
class PartyCard:
    who: Glance
    url: str
    seat_url: str
    holder: int | None  # a membership
    player: str
    dead: bool
    xp: int  # left to spend, for those who may know


def party_cards(viewer: Viewer, xp_left: Callable[[Character], int] | None = None) -> dict[str, Any]:
    """The context of `characters/party.html`, which belongs inside a page's live element."""
    members = viewer.campaign.memberships.order_by("user__folded_name").select_related("user")
    names = {member.pk: member.user.get_username() for member in members}
    cards = []
    for character in party(viewer.campaign):
        profile, holder = character.profile, viewer.taken.get(str(character.pk))
        cards.append(
            PartyCard(
                glance(viewer, profile),
                character.get_absolute_url(),
                reverse("characters:take", args=[viewer.campaign.pk, character.pk]),
                holder,
                names.get(holder or 0, ""),
                profile.dead,
                xp_left(character) if xp_left and viewer.is_in(profile.confidants) else 0,
            )
        )
    return {
        "party": cards,
        "seatable": list(names.items()) if viewer.is_gm else [],
        "none_left": not viewer.is_gm
        and all(card.holder and not card.who.mine for card in cards if not card.dead),
    }


def seat(viewer: Viewer, character_id: int, member_id: int | None) -> None:
    """Give a PC to a member, or to nobody. A player may only take a free one, or give up their own."""
    with locked(viewer.campaign):
        character = known(viewer, character_id)
        if not character.is_pc:
            raise Refused(f"{character} is an NPC, and only a PC has a player.")
        seat_at(viewer, str(character.pk), character.name, member_id)
