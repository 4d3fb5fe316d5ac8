"""Every change to who is in a campaign, and what one member may do for another."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Invitation, Membership, Role


class LastGM(Exception):
    """The change would leave a campaign with nobody to run it."""


@contextmanager
def changing_members(campaign_id: int) -> Iterator[None]:
    """Tell live pages to look again. The update also locks the row, so two GMs cannot both step down."""
    with transaction.atomic():
        Campaign.objects.filter(pk=campaign_id).update(sequence=F("sequence") + 1)
        yield


def join(invitation: Invitation, user: User) -> None:
    with changing_members(invitation.campaign_id):
        _, joined = invitation.campaign.memberships.get_or_create(
            user=user, defaults={"role": invitation.role}
        )
        if joined and invitation.works_once:
            invitation.delete()


def change_role(member: Membership, role: Role) -> None:
    with changing_members(member.campaign_id):
        if role != Role.GM:
            step_down(member)
        Membership.objects.filter(pk=member.pk).update(role=role)


def remove(member: Membership) -> None:
    with changing_members(member.campaign_id):
        step_down(member)
        member.delete()


def step_down(member: Membership) -> None:
    if (
        not Membership.objects.filter(campaign_id=member.campaign_id, role=Role.GM)
        .exclude(pk=member.pk)
        .exists()
    ):
        raise LastGM(f"{member.user} is the only GM of {member.campaign}. Make someone else a GM first.")
    # Or a former GM could let themselves back in.
    member.invitations.all().delete()


def may_reset_password(gm_id: int, user: User) -> bool:
    """Only for an account whose every campaign this GM runs, and never the owner's.

    A reset link is the key to the whole account, so it must open nothing that the GM cannot already see.
    """
    theirs = set(user.memberships.values_list("campaign_id", flat=True))
    run = set(Membership.objects.filter(user_id=gm_id, role=Role.GM).values_list("campaign_id", flat=True))
    return not user.is_superuser and bool(theirs) and theirs <= run
