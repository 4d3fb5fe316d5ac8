"""The way into a campaign: a view gets the visitor's membership, and reaches everything through it."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaign.accounts.access import signed_in
from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Membership

LARGEST_ID = 2**63 - 1  # that a database can be asked for
_FIELDS = ["id", "campaign_id", "user_id", "role"]
_MEMBERSHIP = (
    f"SELECT c.*, m.id AS member, m.role FROM {Campaign._meta.db_table} c "
    f"JOIN {Membership._meta.db_table} m ON m.campaign_id = c.id WHERE c.id = %s AND m.user_id = %s"
)

Rest = ParamSpec("Rest")
MemberView = Callable[Concatenate[HttpRequest, Membership, Rest], HttpResponse]


def _membership(user: User, campaign_id: Any) -> Membership:
    """Every page starts here, and plain SQL costs half of what `select_related` does."""
    found: Iterable[Any] = Campaign.objects.raw(_MEMBERSHIP, [min(campaign_id, LARGEST_ID), user.pk])
    for campaign in found:
        member = Membership.from_db(
            campaign._state.db, _FIELDS, [campaign.member, campaign.pk, user.pk, campaign.role]
        )
        member.campaign, member.user = campaign, user
        return member
    raise Http404


def member_view(view: MemberView[Rest]) -> Callable[..., HttpResponse]:
    """Trade the address's `campaign_id` for the visitor's membership, in one query. A stranger gets 404."""

    @wraps(view)
    def checked(request: HttpRequest, /, *args: Rest.args, **rest: Rest.kwargs) -> HttpResponse:
        member = _membership(signed_in(request), rest.pop("campaign_id"))
        request.member = member  # type: ignore[attr-defined]  # for base.html
        return view(request, member, *args, **rest)

    return checked


def gm_view(view: MemberView[Rest]) -> Callable[..., HttpResponse]:
    """As `member_view`, but a player is told that this is the GM's."""

    @wraps(view)
    def checked(
        request: HttpRequest, member: Membership, /, *args: Rest.args, **rest: Rest.kwargs
    ) -> HttpResponse:
        if not member.is_gm:
            raise PermissionDenied(f"Only a GM of {member.campaign} can do that.")
        return view(request, member, *args, **rest)

    return member_view(checked)
