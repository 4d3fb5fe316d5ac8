"""Starting and deleting a campaign, and who is in it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign.accounts import resets
from campaign.accounts.access import Request, sign_in_as, signed_in
from campaign.accounts.forms import NewAccountForm
from campaign.accounts.links import dead_link, share
from campaign.accounts.models import User
from campaign.accounts.once import signs_in
from campaign.campaigns import members
from campaign.campaigns.access import gm_view, member_view, own_membership, players_of, viewing_key
from campaign.campaigns.forms import InvitationForm, RoleForm, StartCampaignForm
from campaign.campaigns.members import changing_members, may_reset_password
from campaign.campaigns.models import Campaign, Invitation, Membership, Role


def way_back(request: HttpRequest, campaign_id: int, otherwise: str = "campaigns:members") -> str:
    """The address's `next`, for a form that stands on more than one page."""
    asked = request.GET.get("next", "")
    if asked.startswith("/") and asked.isprintable() and url_has_allowed_host_and_scheme(asked, None):
        return asked
    return reverse(otherwise, args=[campaign_id])


def start(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not user.can_start_campaigns:
        raise PermissionDenied(
            "Starting a campaign needs the site owner's leave. Ask them to allow it, under People."
        )
    form = StartCampaignForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "campaigns/start.html", {"form": form})
    return redirect(form.start(gm=user))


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


# Reset links given out by a GM. The rule is checked when one is made, and again when it is used.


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


def view_as(request: Request, campaign_id: int) -> HttpResponse:
    member = own_membership(request, campaign_id)
    if not member.is_gm:
        raise PermissionDenied(f"Only a GM of {member.campaign} can do that.")
    players, back = players_of(member.campaign), way_back(request, campaign_id, "website:campaign")
    if request.method == "POST":
        for player in players:
            if str(player.pk) == request.POST.get("member"):
                request.session[viewing_key(campaign_id)] = player.pk
                return redirect(back)
        messages.error(request, "That is no longer one of the players. Pick another.")
    request.member = member  # type: ignore[attr-defined]  # for base.html
    return render(request, "campaigns/view_as.html", {"players": players, "back": back})


@require_POST
def stop_viewing(request: Request, campaign_id: int) -> HttpResponse:
    own_membership(request, campaign_id)
    request.session.pop(viewing_key(campaign_id), None)
    return redirect(way_back(request, campaign_id, "website:campaign"))


@gm_view
def delete(request: Request, member: Membership) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaigns/delete.html", {"campaign": member.campaign})
    _mark(member.campaign, removed=True)
    messages.success(request, f"{member.campaign} is deleted. You can take it back below.")
    return redirect("website:home")


@require_POST
def take_back(request: Request, campaign_id: int) -> HttpResponse:
    run = Campaign.objects.filter(memberships__user=signed_in(request), memberships__role=Role.GM)
    campaign = get_object_or_404(run, pk=campaign_id)
    _mark(campaign, removed=False)
    messages.success(request, f"{campaign} is back, as it was.")
    return redirect(campaign)


def _mark(campaign: Campaign, *, removed: bool) -> None:
    with changing_members(campaign.pk):
        Campaign.objects.filter(pk=campaign.pk).update(removed=removed)
