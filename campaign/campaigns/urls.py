from django.urls import include, path

from campaign.campaigns import views

in_a_campaign = [
    path("members/", views.everyone, name="members"),
    path("members/<int:member_id>/role/", views.change_role, name="change_role"),
    path("members/<int:member_id>/remove/", views.remove, name="remove"),
    path("members/<int:member_id>/reset-link/", views.reset_link, name="reset_link"),
    path("leave/", views.leave, name="leave"),
    path("invitations/", views.invite, name="invite"),
    path("invitations/<int:invitation_id>/withdraw/", views.withdraw, name="withdraw"),
    path("view-as/", views.view_as, name="view_as"),
    path("view-as/stop/", views.stop_viewing, name="stop_viewing"),
    path("delete/", views.delete, name="delete"),
    path("take-back/", views.take_back, name="take_back"),
]

app_name = "campaigns"
urlpatterns = [
    path("c/new/", views.start, name="start"),
    path("c/<int:campaign_id>/", include(in_a_campaign)),
    path("join/<token>/", views.join, name="join"),
    path("reset/<int:user_id>/by/<int:gm_id>/<token>/", views.reset, name="reset"),
]
