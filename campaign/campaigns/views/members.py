from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request
from campaign.accounts.links import share
from campaign.campaigns import members
from campaign.campaigns.access import gm_view, member_view
from campaign.campaigns.forms import InvitationForm, RoleForm
from campaign.campaigns.models import Membership
from campaign.campaigns.returning import way_back


@member_view
def everyone(request: Request, member: Membership) -> HttpResponse:
    return render(request, "campaigns/members.html", members_and_invitations(request, member))


def members_and_invitations(request: Request, member: Membership) -> dict[str, object]:
    table = member.campaign.memberships.select_related("user").order_by("role", "user__folded_name")
    context: dict[str, object] = {"member": member, "table": table}
    if member.is_gm:
        still_open = member.campaign.invitations.filter(expires__gt=timezone.now())
        context["invitations"] = [(each, share(request, each.get_absolute_url())) for each in still_open]
        context["form"] = InvitationForm()
    return context


@gm_view
@require_POST
def change_role(request: Request, member: Membership, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.campaign.memberships, pk=member_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        messages.error(request, "A member is either a GM or a player. Nothing was changed.")
        return redirect(way_back(request, member.campaign_id))
    try:
        members.change_role(other, form.cleaned_data["role"])
    except members.LastGM as refusal:
        messages.error(request, str(refusal))
    else:
        other.refresh_from_db()
        messages.success(request, f"{other.user} is now a {'GM' if other.is_gm else 'player'}.")
        if other == member:  # the page that they came from may now be closed to them
            return redirect("campaigns:members", member.campaign_id)
    return redirect(way_back(request, member.campaign_id))


@gm_view
def remove(request: Request, member: Membership, member_id: int) -> HttpResponse:
    return part_ways(request, member, get_object_or_404(member.campaign.memberships, pk=member_id))


@member_view
def leave(request: Request, member: Membership) -> HttpResponse:
    return part_ways(request, member, member)


def part_ways(request: Request, member: Membership, leaver: Membership) -> HttpResponse:
    own_choice = leaver == member
    if request.method != "POST":
        context = {"leaver": leaver, "own_choice": own_choice, "back": way_back(request, member.campaign_id)}
        return render(request, "campaigns/remove.html", context)
    try:
        members.remove(leaver)
    except members.LastGM as refusal:
        messages.error(request, str(refusal))
    else:
        if own_choice:
            messages.success(request, f"You have left {member.campaign}.")
            return redirect("website:home")
        messages.success(request, f"{leaver.user} is no longer in the campaign.")
    return redirect(way_back(request, member.campaign_id))
