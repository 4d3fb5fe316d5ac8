"""Reset links given out by a GM. The rule is checked when one is made, and again when it is used."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts import resets
from campaign.accounts.access import Request
from campaign.accounts.links import dead_link
from campaign.accounts.models import User
from campaign.accounts.once import signs_in
from campaign.campaigns.access import gm_view
from campaign.campaigns.members import may_reset_password
from campaign.campaigns.models import Membership
from campaign.campaigns.returning import way_back


@gm_view
@require_POST
def reset_link(request: Request, member: Membership, member_id: int) -> HttpResponse:
    user = get_object_or_404(member.campaign.memberships, pk=member_id).user
    back = way_back(request, member.campaign_id)
    if not may_reset_password(member.user_id, user):
        messages.error(request, why_not(user))
        return redirect(back)
    token = resets.reset_tokens(member.user_id).make_token(user)
    path = reverse("campaigns:reset", args=[user.pk, member.user_id, token])
    return resets.show_reset_link(request, user, path, back)


def why_not(user: User) -> str:
    if user.is_superuser:
        return f"{user} owns this site. They can get a link by running `fateburn reset_link` on the server."
    return (
        f"{user} is also in a campaign that you do not run. The site's owner can make a link, under People."
    )


@signs_in
def reset(request: Request, user_id: int, gm_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not resets.reset_tokens(gm_id).check_token(user, token):
        return resets.dead_reset_link(request)
    if not may_reset_password(gm_id, user):
        reason = "The GM who made this link no longer runs all your campaigns. Ask the site's owner for one."
        return dead_link(request, reason)
    return resets.choose_new_password(request, user)
