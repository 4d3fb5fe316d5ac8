"""The way into a campaign: a view gets the visitor's membership, and reaches everything through it."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.accounts.access import signed_in
from campaign.campaigns.models import Membership

Rest = ParamSpec("Rest")
MemberView = Callable[Concatenate[HttpRequest, Membership, Rest], HttpResponse]


def member_view(view: MemberView[Rest]) -> Callable[..., HttpResponse]:
    """Trade the address's `campaign_id` for the visitor's membership, in one query. A stranger gets 404."""

    @wraps(view)
    def checked(request: HttpRequest, /, *args: Rest.args, **rest: Rest.kwargs) -> HttpResponse:
        user = signed_in(request)
        memberships = Membership.objects.select_related("campaign")
        member = get_object_or_404(memberships, campaign__pk=rest.pop("campaign_id"), user_id=user.pk)
        member.user = user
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
