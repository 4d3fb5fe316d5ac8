"""The way into a campaign: a view gets the visitor's membership, and reaches everything through it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.accounts.access import Request, signed_in
from campaign.campaigns.models import Campaign, Membership, Role

LARGEST_ID = 2**63 - 1  # that a database can be asked for

Rest = ParamSpec("Rest")
MemberView = Callable[Concatenate[Request, Membership, Rest], HttpResponse]


def own_membership(request: Request, campaign_id: Any) -> Membership:
    user = signed_in(request)
    own = user.memberships.select_related("campaign").filter(campaign__removed=False)
    return get_object_or_404(own, campaign_id=min(campaign_id, LARGEST_ID))


def players_of(campaign: Campaign) -> QuerySet[Membership]:
    return campaign.memberships.filter(role=Role.PLAYER).select_related("user").order_by("user__folded_name")


def viewing_key(campaign_id: int) -> str:
    """Where a GM's session keeps the player whom they are viewing as."""
    return f"viewing-as-{campaign_id}"


def _viewed_player(request: Request, own: Membership) -> Membership | None:
    """Checked on every request, so it ends when either of them changes role or leaves."""
    key = viewing_key(own.campaign_id)
    if key not in request.session:
        return None
    player = players_of(own.campaign).filter(pk=request.session[key]).first() if own.is_gm else None
    if player is None:
        del request.session[key]
    else:
        player.campaign = own.campaign
    return player


def _only_looking(request: Request, player: Membership, view: Callable[[], HttpResponse]) -> HttpResponse:
    """The player's own response, except that nothing can be sent, and a closed page says whose it is not."""
    request.viewing_as = player  # type: ignore[attr-defined]  # for the banner
    if request.method not in {"GET", "HEAD"}:
        why = f"You are viewing as {player.user}, so nothing was changed. Stop viewing to act."
        if request.htmx:
            return HttpResponse(why, status=403, content_type="text/plain; charset=utf-8")
        raise PermissionDenied(why)
    try:
        return view()
    except (Http404, PermissionDenied) as closed:
        if request.htmx:
            raise
        status, why = (404, "") if isinstance(closed, Http404) else (403, str(closed))
        return render(request, "campaigns/closed.html", {"player": player, "why": why}, status=status)


def member_view(view: MemberView[Rest]) -> Callable[..., HttpResponse]:
    """Trade the address's `campaign_id` for the visitor's membership, in one query. A stranger gets 404.

    A GM who is viewing as a player is given that player's membership, so no view need know of it.
    """

    @wraps(view)
    def checked(request: Request, /, *args: Rest.args, **rest: Rest.kwargs) -> HttpResponse:
        own = own_membership(request, rest.pop("campaign_id"))
        player = _viewed_player(request, own)
        request.member = player or own  # type: ignore[attr-defined]  # for base.html
        if player:
            return _only_looking(request, player, lambda: view(request, player, *args, **rest))
        return view(request, own, *args, **rest)

    return checked


def gm_view(view: MemberView[Rest]) -> Callable[..., HttpResponse]:
    """As `member_view`, but a player is told that this is the GM's."""

    @wraps(view)
    def checked(
        request: Request, member: Membership, /, *args: Rest.args, **rest: Rest.kwargs
    ) -> HttpResponse:
        if not member.is_gm:
            raise PermissionDenied(f"Only a GM of {member.campaign} can do that.")
        return view(request, member, *args, **rest)

    return member_view(checked)
