from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, sign_in_as, signed_in
from campaign.accounts.forms import NewAccountForm
from campaign.accounts.links import dead_link
from campaign.accounts.once import signs_in
from campaign.campaigns import members
from campaign.campaigns.access import gm_view
from campaign.campaigns.forms import InvitationForm
from campaign.campaigns.models import Invitation, Membership
from campaign.campaigns.returning import way_back


@gm_view
@require_POST
def invite(request: Request, member: Membership) -> HttpResponse:
    form = InvitationForm(request.POST)
    if form.is_valid():
        form.invite(member)
    else:
        messages.error(request, "No invitation was made. Pick a role and a length of time from the lists.")
    return redirect(way_back(request, member.campaign_id))


@gm_view
@require_POST
def withdraw(request: Request, member: Membership, invitation_id: int) -> HttpResponse:
    member.campaign.invitations.filter(pk=invitation_id).delete()
    messages.success(request, "That link no longer works. Anyone who has already joined stays.")
    return redirect(way_back(request, member.campaign_id))


@signs_in
def join(request: Request, token: str) -> HttpResponse:
    invitation = Invitation.objects.filter(token=token).first()
    if invitation is None:
        return dead_link(request, "This invitation is used up, withdrawn or incomplete. Ask for a new one.")
    campaign = invitation.campaign
    if campaign.removed:
        return dead_link(request, "This campaign has been deleted. Ask your GM about it.")
    if request.user.is_authenticated and campaign.memberships.filter(user=request.user).exists():
        return redirect(campaign)
    if invitation.has_expired:
        return dead_link(request, "This invitation has expired. Ask your GM for a new one.")

    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if request.method != "POST" or (request.user.is_anonymous and not form.is_valid()):
        return render(request, "campaigns/join.html", {"invitation": invitation, "form": form})
    if request.user.is_anonymous:
        sign_in_as(request, form.save())
    members.join(invitation, signed_in(request))
    messages.success(request, f"Welcome to {campaign}.")
    return redirect(campaign)
