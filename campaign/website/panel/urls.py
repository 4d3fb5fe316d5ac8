from django.urls import path

from campaign.website.panel import views

app_name = "panel"
urlpatterns = [
    path("", views.home, name="home"),
    path("bin/", views.show_bin, name="bin"),
    path("bin/<slug:sort>/<int:binned_id>/", views.take_back, name="take_back"),
]
