from datetime import timedelta

from django.utils import timezone

from campaign.accounts.resets import reset_tokens
from tests.campaign.routes.who import ANYONE, GM, MEMBERS, NOBODY, OWNER, SIGNED_IN

ROUTES = [
    ("accounts:sign_in", "GET", ANYONE),
    ("accounts:sign_out", "POST", ANYONE),
    ("accounts:first_account", "GET", NOBODY),  # the cast already has its owner
    ("accounts:password", "GET", SIGNED_IN),
    ("accounts:reset", "GET", ANYONE, {"token": "reset_token"}),
    ("accounts:people", "GET", OWNER),
    ("accounts:allow", "POST", OWNER),
    ("accounts:reset_link", "POST", OWNER),
    ("campaigns:start", "GET", OWNER),
    ("campaigns:members", "GET", MEMBERS),
    ("campaigns:change_role", "POST", GM),
    ("campaigns:remove", "POST", GM),
    ("campaigns:leave", "POST", MEMBERS),
    ("campaigns:invite", "POST", GM),
    ("campaigns:withdraw", "POST", GM),
    ("campaigns:join", "GET", ANYONE),
    ("campaigns:reset_link", "POST", GM),
    ("campaigns:reset", "GET", ANYONE, {"token": "gm_reset_token"}),
    ("website:home", "GET", SIGNED_IN),
    ("website:campaign", "GET", MEMBERS),
    ("website:backup", "POST", OWNER),
    ("website:demo", "POST", OWNER),
]


def arguments(table):
    gm_member, player_member = (
        table.campaign.memberships.get(user__username=name) for name in ("Greta", "Piet")
    )
    player, expires = player_member.user, timezone.now() + timedelta(days=1)
    invitation = gm_member.invitations.create(campaign=table.campaign, expires=expires)
    return {
        "user_id": player.pk,
        "member_id": player_member.pk,
        "gm_id": gm_member.user_id,
        "invitation_id": invitation.pk,
        "token": invitation.token,
        "reset_token": reset_tokens().make_token(player),
        "gm_reset_token": reset_tokens(gm_member.user_id).make_token(player),
    }
