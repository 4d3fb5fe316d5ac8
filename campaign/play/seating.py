"""Taking, giving and leaving seats."""

from campaign.accounts.access import Request
from campaign.campaigns.models import Membership
from campaign.play.models import Seat
from campaign.play.pages import LARGEST_SENT, whole_number
from campaign.play.viewer import Viewer
from rules.record import Refused


def holder_sent(request: Request, viewer: Viewer) -> int | None:
    """A form's `member`: a membership, "nobody", or else whoever sent it."""
    sent = request.POST.get("member", str(viewer.member.pk))
    return None if sent == "nobody" else whole_number(sent, "The player", 1, LARGEST_SENT)


def seat_at(viewer: Viewer, key: str, name: str, member_id: int | None) -> None:
    """Inside the lock: give a seat to a member, or to nobody. A player only takes or leaves their own."""
    seats = Seat.objects.filter(campaign=viewer.campaign, key=key)
    if not viewer.is_gm:
        if member_id not in (None, viewer.member.pk):
            raise Refused(f"Only a GM can give {name} to someone else.")
        if other := seats.exclude(member=viewer.member).first():
            raise Refused(f"{other.member.user} plays {name} now. Pick another, or ask the GM.")
    if member_id and not Membership.objects.filter(campaign=viewer.campaign, pk=member_id).exists():
        raise Refused("That player is no longer in the campaign.")
    seats.delete()
    if member_id:
        Seat.objects.create(campaign=viewer.campaign, key=key, member_id=member_id)
