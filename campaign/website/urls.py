from django.urls import path

from campaign.website import views

app_name = "website"
urlpatterns = [
    path("", views.home, name="home"),
    path("backup/", views.download, name="backup"),
    path("demo/", views.demo, name="demo"),
    path("c/<int:campaign_id>/", views.campaign, name="campaign"),
    path("c/<int:campaign_id>/settings/", views.settings, name="settings"),
    path("c/<int:campaign_id>/settings/wounds/", views.starting_wounds, name="starting_wounds"),
]
