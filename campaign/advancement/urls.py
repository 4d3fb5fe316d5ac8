from django.urls import path

from campaign.play.views import log

app_name = "advancement"
urlpatterns = [
    path("xp/", log, name="awards"),
    path("characters/<int:character_id>/xp/", log, name="ledger"),
    path("characters/guided/", log, name="guided"),
]
