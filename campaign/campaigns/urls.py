from django.urls import include, path

from campaign.campaigns.views import deleting, invitations, members, resets, start, viewing

in_a_campaign = [
    path("members/", members.everyone, name="members"),
    path("members/<int:member_id>/role/", members.change_role, name="change_role"),
    path("members/<int:member_id>/remove/", members.remove, name="remove"),
    path("members/<int:member_id>/reset-link/", resets.reset_link, name="reset_link"),
    path("leave/", members.leave, name="leave"),
    path("invitations/", invitations.invite, name="invite"),
    path("invitations/<int:invitation_id>/withdraw/", invitations.withdraw, name="withdraw"),
    path("view-as/", viewing.view_as, name="view_as"),
    path("view-as/stop/", viewing.stop_viewing, name="stop_viewing"),
    path("delete/", deleting.delete, name="delete"),
    path("take-back/", deleting.take_back, name="take_back"),
]

app_name = "campaigns"
urlpatterns = [
    path("c/new/", start.start, name="start"),
    path("c/<int:campaign_id>/", include(in_a_campaign)),
    path("join/<token>/", invitations.join, name="join"),
    path("reset/<int:user_id>/by/<int:gm_id>/<token>/", resets.reset, name="reset"),
]
