from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("welcome/<token>/", views.first_account, name="first_account"),
    path("password/", views.password, name="password"),
    path("reset/<int:user_id>/<token>/", views.reset, name="reset"),
    path("people/", views.people, name="people"),
    path("people/<int:user_id>/allow/", views.allow, name="allow"),
    path("people/<int:user_id>/reset-link/", views.reset_link, name="reset_link"),
]
