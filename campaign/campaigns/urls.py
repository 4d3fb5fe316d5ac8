from django.urls import include, path

from campaign.campaigns.views import invitations, members, resets, start

in_a_campaign = [
    path("members/", members.everyone, name="members"),
    path("members/<int:member_id>/role/", members.change_role, name="change_role"),
    path("members/<int:member_id>/remove/", members.remove, name="remove"),
    path("members/<int:member_id>/reset-link/", resets.reset_link, name="reset_link"),
    path("leave/", members.leave, name="leave"),
    path("invitations/", invitations.invite, name="invite"),
    path("invitations/<int:invitation_id>/withdraw/", invitations.withdraw, name="withdraw"),
]

app_name = "campaigns"
urlpatterns = [
    path("c/new/", start.start, name="start"),
    path("c/<int:campaign_id>/", include(in_a_campaign)),
    path("join/<token>/", invitations.join, name="join"),
    path("reset/<int:user_id>/by/<int:gm_id>/<token>/", resets.reset, name="reset"),
]
