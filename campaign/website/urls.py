from django.urls import path

from campaign.website.views import backup, home, settings

app_name = "website"
urlpatterns = [
    path("", home.home, name="home"),
    path("backup/", backup.download, name="backup"),
    path("demo/", home.demo, name="demo"),
    path("c/<int:campaign_id>/", home.campaign, name="campaign"),
    path("c/<int:campaign_id>/settings/", settings.settings, name="settings"),
    path("c/<int:campaign_id>/settings/wounds/", settings.starting_wounds, name="starting_wounds"),
]
